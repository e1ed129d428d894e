package answerschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// Mistake is something that is wrong with a schema.
type Mistake struct {
	At         *tree.Value
	Warning    bool
	Message    string
	Suggestion string
	Known      []string // the words of which At may be a misspelling
}

type reader struct {
	root     *tree.Value
	schemas  map[*tree.Value]*Schema
	anchors  map[string]*Schema
	refs     []ref
	mistakes []Mistake
}

// Read compiles a schema. It is nil if any of the mistakes is more than a warning.
func Read(root *tree.Value) (*Schema, []Mistake) {
	r := &reader{root: root, schemas: map[*tree.Value]*Schema{}, anchors: map[string]*Schema{}}
	s := r.schema(root)
	r.resolveRefs()
	r.checkCircles()
	if slices.ContainsFunc(r.mistakes, func(m Mistake) bool { return !m.Warning }) {
		return nil, r.mistakes
	}
	return s, r.mistakes
}

func (r *reader) fail(at *tree.Value, message, suggestion string, known ...string) {
	r.mistakes = append(r.mistakes, Mistake{At: at, Message: message, Suggestion: suggestion, Known: known})
}

func (r *reader) warn(at *tree.Value, message, suggestion string, known ...string) {
	r.mistakes = append(r.mistakes, Mistake{At: at, Warning: true, Message: message, Suggestion: suggestion, Known: known})
}

func (r *reader) schema(v *tree.Value) *Schema {
	if s := r.schemas[v]; s != nil {
		return s
	}
	s := &Schema{never: v.Literal() == "false"}
	r.schemas[v] = s
	if v.Kind != tree.Map && !isFlag(v) {
		example := "string"
		if slices.Contains(types(), v.Text) {
			example = v.Text
		}
		r.fail(v, "a schema must be a map of keywords, true or false", fmt.Sprintf("write one such as { type: %s }", example))
	}
	before := len(r.mistakes)
	for _, p := range v.Entries() {
		r.keyword(s, v, p)
	}
	if !slices.ContainsFunc(r.mistakes[before:], func(m Mistake) bool { return !m.Warning }) {
		r.checkRequired(s, v)
	}
	return s
}

// keyword adds an entry of the map v to its schema s.
func (r *reader) keyword(s *Schema, v *tree.Value, p tree.Pair) {
	name, value := p.Key.Text, p.Value
	// Draft 7 writes prefixItems as a list under items, and what follows them under additionalItems.
	switch tuple := v.Get("items").Is(tree.List); {
	case tuple && name == "items":
		name = "prefixItems"
	case tuple && name == "additionalItems":
		name = "items"
	}
	k := &keyword{name: name}
	switch form := formOf(name); form {
	case unknown:
		if !strings.HasPrefix(name, "x-") {
			r.warn(p.Key, fmt.Sprintf("%q is not a keyword of JSON Schema, so it has no effect", name),
				"remove it; a property belongs under properties", slices.Concat(keywordsByForm[:]...)...)
		}
		return
	case remark:
		r.remark(s, v, p)
		return
	case unsupported:
		r.fail(p.Key, name+" is not supported", "use $ref")
	case reference:
		r.refs = append(r.refs, ref{k, value})
	case definitions:
		r.schemaMap(name, value)
		return
	case oneSchema:
		k.parts = []part{{Schema: r.schema(value)}}
	case schemaList:
		if len(value.Items) == 0 {
			r.fail(value, p.Key.Text+" must be a list of schemas", "write one such as [{ type: string }, { type: number }]")
		}
		for _, item := range value.Items {
			k.parts = append(k.parts, part{Schema: r.schema(item)})
		}
	case schemaMap:
		k.parts = r.schemaMap(name, value)
	case dependencies:
		r.dependencies(s, value)
		return
	default:
		r.checkValue(name, form, value)
		r.setData(k, value)
	}
	s.keywords = append(s.keywords, k)
}

func (r *reader) schemaMap(name string, v *tree.Value) []part {
	if v.Kind != tree.Map {
		r.fail(v, name+" must be a map from names to schemas", "write one such as { score: { type: number } }")
	}
	var parts []part
	for _, p := range v.AllEntries() {
		made := part{Schema: r.schema(p.Value), key: p.Key.Text}
		if name == "patternProperties" {
			made.pattern = r.pattern(p.Key)
		}
		parts = append(parts, made)
	}
	return parts
}

// dependencies splits that keyword into the two that have replaced it.
func (r *reader) dependencies(s *Schema, v *tree.Value) {
	names, schemas := &tree.Value{Kind: tree.Map, Range: v.Range}, &tree.Value{Kind: v.Kind, Range: v.Range}
	for _, p := range v.AllEntries() {
		if p.Value.Is(tree.List) {
			names.Pairs = append(names.Pairs, p)
		} else {
			schemas.Pairs = append(schemas.Pairs, p)
		}
	}
	required := &keyword{name: "dependentRequired"}
	r.checkValue("dependencies", nameLists, names)
	r.setData(required, names)
	s.keywords = append(s.keywords, required, &keyword{name: "dependentSchemas", parts: r.schemaMap("dependencies", schemas)})
}

// checkRequired warns of a required property that the same schema forbids.
func (r *reader) checkRequired(s *Schema, v *tree.Value) {
	var known []string
	for _, p := range s.get("properties").parts {
		known = append(known, p.key)
	}
	for _, name := range v.Get("required").Elements() {
		if slices.ContainsFunc(s.ofProperty(name.Text), func(p part) bool { return p.never }) {
			r.warn(name, fmt.Sprintf("%q is required, but the schema allows no such property, so no object fits", name.Text),
				"add it to properties, or remove it here", known...)
		}
	}
}
