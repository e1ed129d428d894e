package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// property is the noun for the names that a schema's required list holds.
const property = "property"

// schemaKeywords describes the common keywords of JSON Schema. The table refers to itself, as schemas nest.
func schemaKeywords() *loop.Field {
	schema, name := &loop.Field{Form: loop.FormObject}, &loop.Field{Form: loop.FormName}
	types := []string{"object", "array", "string", "number", "integer", "boolean", "null"}
	number := func(name, help string) *loop.Field {
		return &loop.Field{Name: name, Form: loop.FormLiteral, Help: help}
	}
	schemas := func(name, help string) *loop.Field {
		return &loop.Field{Name: name, Form: loop.FormList, Elem: schema, Help: help}
	}
	others := &loop.Field{Name: "additionalProperties", Form: loop.FormLiteral, Words: []string{"false", "true"}, Help: "Whether an object may have other properties, or their schema"}
	items, not := &loop.Field{Name: "items", Form: loop.FormObject, Help: "The schema of each item of an array"}, &loop.Field{Name: "not", Form: loop.FormObject, Help: "A schema that the value must not fit"}
	schema.Fields = []*loop.Field{
		{Name: "type", Words: types, Elem: &loop.Field{Words: types}, Help: "The JSON type of the value, or a list of types"},
		{Name: "properties", Form: loop.FormMap, Key: name, Elem: schema, Help: "The schema of each property of an object, by name"},
		{Name: "required", Form: loop.FormList, Elem: &loop.Field{Name: property}, Help: "The properties that an object must have"},
		{Name: "description", Help: "What the value means; the agent reads this"},
		{Name: "enum", Form: loop.FormList, Elem: &loop.Field{}, Help: "The only values that are allowed"},
		items, others,
		{Name: "const", Help: "The one value that is allowed"},
		{Name: "pattern", Help: "A regular expression that a string must match"},
		{Name: "title", Help: "A short name for the value"},
		number("minimum", "The least that a number may be"), number("maximum", "The most that a number may be"),
		number("exclusiveMinimum", "A number must be above this"), number("exclusiveMaximum", "A number must be below this"),
		number("minLength", "The fewest characters of a string"), number("maxLength", "The most characters of a string"),
		number("minItems", "The fewest items of an array"), number("maxItems", "The most items of an array"),
		{Name: "uniqueItems", Form: loop.FormLiteral, Words: []string{"true", "false"}, Help: "Whether the items of an array must differ"},
		schemas("anyOf", "Schemas of which the value must fit at least one"),
		schemas("oneOf", "Schemas of which the value must fit exactly one"),
		schemas("allOf", "Schemas that the value must all fit"),
		not,
		{Name: "$ref", Help: "Another schema that the value must fit, such as #/$defs/finding"},
		{Name: "$defs", Form: loop.FormMap, Key: name, Elem: schema, Help: "Schemas for $ref, by name"},
	}
	others.Fields, items.Fields, not.Fields = schema.Fields, schema.Fields, schema.Fields
	return schema
}

// isInlineSchema reports whether the value of a schema field is a schema, and not the name of a file. A name on a
// line of its own is outlined as a key without a colon.
func isInlineSchema(v *outline.Value) bool {
	return v.Kind == outline.Map && (v.Flow || len(v.Pairs) != 1 || v.Pairs[0].Value != nil || !strings.ContainsAny(v.Pairs[0].Key.Text, "./"))
}

func (p *place) isSchemaFile() bool {
	return !p.isKey && p.field.Form == loop.FormSchema && p.value.Text != ""
}

// answerPath splits nodes.ID.json.PATH, which may have this_item or any_item after the id.
func answerPath(name []string) (id string, path []string, ok bool) {
	if len(name) < 3 || name[0] != "nodes" {
		return "", nil, false
	}
	rest := name[2:]
	if len(rest) > 1 && (rest[0] == "this_item" || rest[0] == "any_item") {
		rest = rest[1:]
	}
	return name[1], rest[1:], rest[0] == "json"
}

// schemaOf returns the outline of a node's schema, or nil. An outline is there even while the loop has errors.
func (d *Document) schemaOf(id string) *outline.Value {
	v := d.root.Get("nodes").Get(id).Get("schema")
	if v == nil || isInlineSchema(v) {
		return v
	}
	s, err := d.readFile(d.text[v.Start:v.End])
	if err != nil {
		return nil // A file that cannot be read is among the problems.
	}
	return outline.Read(s.text)
}

// alternatives returns the given schemas with all those that they refer to or combine, each once.
func alternatives(root *outline.Value, schemas ...*outline.Value) (all []*outline.Value) {
	seen := map[*outline.Value]bool{nil: true}
	for ; len(schemas) > 0; schemas = schemas[1:] {
		s := schemas[0]
		if seen[s] {
			continue
		}
		all, seen[s] = append(all, s), true
		schemas = slices.Concat(schemas, s.Get("allOf").Elements(), s.Get("anyOf").Elements(), s.Get("oneOf").Elements())
		if pointer, local := strings.CutPrefix(s.Get("$ref").String(), "#"); local {
			target := root
			for _, key := range strings.Split(pointer, "/")[1:] {
				target = target.Get(key)
			}
			schemas = append(schemas, target)
		}
	}
	return all
}

// propertyOptions lists the properties that a schema gives the value at a path. closer follows one that has no parts.
func propertyOptions(root *outline.Value, path []string, closer string) (options []option) {
	schemas := alternatives(root, root)
	for _, key := range path {
		var inner []*outline.Value
		for _, s := range schemas {
			inner = append(inner, s.Get("properties").Get(key))
			if strings.Trim(key, "0123456789") == "" {
				inner = append(inner, s.Get("items"))
			}
		}
		schemas = alternatives(root, inner...)
	}
	hasParts := func(s *outline.Value) bool { return s.Get("properties") != nil || s.Get("items") != nil }
	for _, s := range schemas {
		for _, p := range s.Get("properties").Entries() {
			o := option{word: p.Key.Text, detail: cmp.Or(strings.Join(strings.Fields(p.Value.Get("description").String()), " "), p.Value.Get("type").String(), property)}
			if !slices.ContainsFunc(alternatives(root, p.Value), hasParts) {
				o.text = o.word + closer
			}
			if isName(o.word) {
				options = append(options, o)
			}
		}
	}
	return options
}

// requiredOptions lists the properties that the required list of an item does not hold yet.
func requiredOptions(item *place) []option {
	return slices.DeleteFunc(propertyOptions(item.in.in.value, nil, ""), func(o option) bool {
		return slices.ContainsFunc(item.in.value.Elements(), func(v *outline.Value) bool { return v.Text == o.word })
	})
}
