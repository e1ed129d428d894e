package answerschema

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// ref is a $ref and its place.
type ref struct {
	keyword *keyword
	at      *tree.Value
}

// resolveRefs gives each $ref its target. A target that has not been read yet may add more of them.
func (r *reader) resolveRefs() {
	for i := 0; i < len(r.refs); i++ {
		ref := r.refs[i]
		if target := r.target(ref.at); target != nil {
			ref.keyword.parts = []part{{Schema: target}}
		}
	}
}

func (r *reader) target(at *tree.Value) *Schema {
	if !at.IsText() {
		r.fail(at, "$ref must be text", `put it in quotes, since # starts a comment: "#/$defs/NAME"`)
		return nil
	}
	address, fragment, _ := strings.Cut(at.Text, "#")
	if address != "" && address != strings.TrimSuffix(r.root.Get("$id").String(), "#") {
		r.fail(at, fmt.Sprintf("%q is outside this schema, and Loopdesk fetches no other", at.Text), `copy it under $defs, and write "#/$defs/NAME"`)
		return nil
	}
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	if s := r.anchors[fragment]; s != nil {
		return s
	}
	if v := follow(r.root, fragment); v != nil {
		return r.schema(v)
	}
	var known []string
	for _, name := range keywordsByForm[definitions] {
		for _, p := range r.root.Get(name).AllEntries() {
			known = append(known, "#/"+name+"/"+p.Key.Text)
		}
	}
	r.fail(at, fmt.Sprintf("the schema has nothing at %q", at.Text), `define it under $defs, and write "#/$defs/NAME"`, known...)
	return nil
}

// follow returns the value at a JSON pointer, or nil.
func follow(v *tree.Value, pointer string) *tree.Value {
	steps := strings.Split(pointer, "/")
	if steps[0] != "" {
		return nil
	}
	for _, step := range steps[1:] {
		step = strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")
		entries := v.AllEntries()
		if i := slices.IndexFunc(entries, func(p tree.Pair) bool { return p.Key.Text == step }); i >= 0 {
			v = entries[i].Value
		} else if i, ok := index(step); ok && i < len(v.Items) {
			v = v.Items[i]
		} else {
			return nil
		}
	}
	return v
}

// checkCircles refuses a $ref that leads back to itself without going into a property or an item. No check of a value
// against it would end.
func (r *reader) checkCircles() {
	begun, finished := map[*Schema]bool{}, map[*Schema]bool{}
	var circles func(s *Schema) bool
	circles = func(s *Schema) bool {
		if begun[s] {
			return !finished[s]
		}
		begun[s] = true
		finished[s] = !slices.ContainsFunc(s.inPlace(), func(p part) bool { return circles(p.Schema) })
		return !finished[s]
	}
	for _, ref := range r.refs {
		if len(ref.keyword.parts) > 0 && circles(ref.keyword.parts[0].Schema) {
			r.fail(ref.at, "this $ref leads into a circle that never reaches a value", "let a schema refer to itself only under properties or items")
			return
		}
	}
}
