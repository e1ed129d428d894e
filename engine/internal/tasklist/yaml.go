package tasklist

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"github.com/loopdesk/loopdesk/engine/internal/yamlsize"
)

func yamlEntries(text string) ([]entry, error) {
	if err := yamlsize.Check(text); err != nil {
		return nil, fmt.Errorf("%w; split it", err)
	}
	var root, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("it is not valid YAML: %s; mend it", strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || second.Content[0].Tag != "!!null") {
		return nil, errors.New(`it holds several YAML documents; take out the "---" between them`)
	}
	r := yamlReader{text: text, lineStarts: []int{0}}
	for at, c := range text {
		// YAML also counts these as line ends.
		if strings.ContainsRune("\n\u0085\u2028\u2029", c) {
			r.lineStarts = append(r.lineStarts, at+utf8.RuneLen(c))
		}
	}
	v := r.value(root.Content[0], 0)
	if r.exhausted() {
		return nil, errors.New("it is too large or too deep, with its aliases written out; split it")
	}
	return dataEntries(v)
}

// yamlReader turns the nodes of one text into values.
type yamlReader struct {
	text          string
	lineStarts    []int
	values, bytes int // how much has been made, which aliases multiply
}

func (r *yamlReader) exhausted() bool { return r.values > maxValues || r.bytes > 8*maxBytes }

func (r *yamlReader) value(n *yaml.Node, depth int) *value {
	const deepest = 100
	v := &value{line: n.Line, json: "null"}
	r.values++
	if depth > deepest {
		r.values += maxValues
	}
	switch {
	case r.exhausted():
	case n.Kind == yaml.AliasNode:
		v = r.value(n.Alias, depth+1)
		v.line, v.add, v.set = n.Line, nil, r.setter(n, "*"+n.Value)
	case n.Kind == yaml.ScalarNode:
		r.scalar(v, n)
	case n.Kind == yaml.SequenceNode:
		var parts []string
		for _, child := range n.Content {
			c := r.value(child, depth+1)
			v.children, parts = append(v.children, c), append(parts, c.json)
		}
		v.json = "[" + strings.Join(parts, ",") + "]"
	default:
		r.mapping(v, n, depth)
	}
	r.bytes += len(v.json)
	return v
}

func (r *yamlReader) scalar(v *value, n *yaml.Node) {
	v.text, v.json = n.Value, quote(n.Value)
	if n.Tag == "!!null" {
		v.text, v.json = "", "null"
	} else if word := strings.ToLower(n.Value); n.Tag != "!!str" && json.Valid([]byte(word)) {
		v.json = word
	}
	mark := ""
	if n.Style&yaml.DoubleQuotedStyle != 0 {
		mark = `"`
	} else if n.Style&yaml.SingleQuotedStyle != 0 {
		mark = "'"
	}
	v.set = r.setter(n, mark+n.Value+mark)
}

// setter returns the function that replaces a node, which the file spells as written. A string keeps its kind of quotes.
func (r *yamlReader) setter(n *yaml.Node, written string) func(string) edit {
	return func(json string) edit {
		at, mark := r.offset(n), ""
		if written == "" {
			return edit{at, at, " " + strings.Trim(json, `"`)}
		} else if strings.ContainsAny(written[:1], `"'`) {
			mark = written[:1]
		}
		return edit{at, min(at+len(written), len(r.text)), strings.ReplaceAll(json, `"`, mark)}
	}
}

func (r *yamlReader) mapping(v *value, n *yaml.Node, depth int) {
	var merged []*value
	for pair := range slices.Chunk(n.Content, 2) {
		c := r.value(pair[1], depth+1)
		if pair[0].Tag == "!!merge" && c.isObject() {
			merged = append(merged, c.children...)
			continue
		}
		c.key, v.children = pair[0].Value, append(v.children, c)
	}
	var parts []string
	own := map[string]bool{}
	for _, c := range v.children {
		own[c.key] = true
	}
	for _, c := range merged {
		if !own[c.key] {
			c.set, v.children = nil, append(v.children, c) // Other entries share it.
		}
	}
	for _, c := range v.children {
		parts = append(parts, quote(c.key)+":"+c.json)
	}
	v.json = "{" + strings.Join(parts, ",") + "}"
	if len(n.Content) == 0 {
		return
	}
	// The parser tells only where nodes begin, so a new key goes before the second key, or before the only one.
	next := n.Content[min(2, len(n.Content)-2)]
	v.add = func(key, json string) edit {
		at, separator := r.offset(next), "\n"+strings.Repeat(" ", next.Column-1)
		if n.Style&yaml.FlowStyle != 0 {
			separator = ", "
		}
		return edit{at, at, key + ": " + strings.Trim(json, `"`) + separator}
	}
}

// offset returns where a node begins. Its column counts characters.
func (r *yamlReader) offset(n *yaml.Node) int {
	at := r.lineStarts[min(n.Line, len(r.lineStarts))-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(r.text[at:])
		at += size
	}
	return at
}
