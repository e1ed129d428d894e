package answerschema

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// validator returns the library's form of a schema. The target of each $ref is copied under $defs, so that any part
// of a schema can be used alone.
func (s *Schema) validator() (*jsonschema.Resolved, error) {
	w := &writer{numbers: map[*Schema]int{}}
	w.WriteString(`{"allOf":[`)
	w.schema(s)
	w.WriteString(`],"$defs":{`)
	for i := 0; i < len(w.targets); i++ {
		w.key(i, strconv.Itoa(i))
		w.schema(w.targets[i])
	}
	w.WriteString("}}")
	var made jsonschema.Schema
	if err := json.Unmarshal([]byte(w.String()), &made); err != nil {
		return nil, err
	}
	return made.Resolve(nil)
}

// writer writes schemas as JSON.
type writer struct {
	strings.Builder
	targets []*Schema
	numbers map[*Schema]int // the index of each target
}

// key begins the entry of an object that has that index.
func (w *writer) key(i int, name string) {
	if i > 0 {
		w.WriteByte(',')
	}
	w.WriteString(tree.JSONString(name) + ":")
}

func (w *writer) schema(s *Schema) {
	if s.never {
		w.WriteString("false")
		return
	}
	w.WriteByte('{')
	for i, k := range s.keywords {
		w.key(i, k.name)
		w.keyword(k)
	}
	w.WriteByte('}')
}

func (w *writer) keyword(k *keyword) {
	switch formOf(k.name) {
	case reference:
		target := k.parts[0].Schema
		if _, known := w.numbers[target]; !known {
			w.numbers[target], w.targets = len(w.targets), append(w.targets, target)
		}
		fmt.Fprintf(w, `"#/$defs/%d"`, w.numbers[target])
	case oneSchema:
		w.schema(k.parts[0].Schema)
	case schemaList:
		w.WriteByte('[')
		for i, p := range k.parts {
			if i > 0 {
				w.WriteByte(',')
			}
			w.schema(p.Schema)
		}
		w.WriteByte(']')
	case schemaMap:
		w.WriteByte('{')
		for i, p := range k.parts {
			w.key(i, p.key)
			w.schema(p.Schema)
		}
		w.WriteByte('}')
	default:
		w.WriteString(k.json)
	}
}
