// Package sample builds small JSON values for a JSON Schema. It follows the common keywords only, so the caller
// validates what it gets.
package sample

import (
	"encoding/json"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxSteps limits the work on a schema that refers to itself or asks for huge lists.
	maxSteps = 2000
	// maxLength limits a string.
	maxLength = 1000
	// alternatives is how many of the schemas under anyOf or oneOf are tried.
	alternatives = 16
)

// schema holds the keywords that shape a value. Those that hold schemas are decoded when they are needed.
type schema struct {
	Ref                 string `json:"$ref"`
	AllOf, AnyOf, OneOf []json.RawMessage
	Type, Const         json.RawMessage
	Enum                []json.RawMessage

	Properties           map[string]json.RawMessage
	AdditionalProperties json.RawMessage
	Required             []string
	MinProperties        int

	Items       json.RawMessage
	PrefixItems []json.RawMessage
	MinItems    int
	UniqueItems bool

	MinLength       int
	MaxLength       *int
	Pattern, Format string

	Minimum, Maximum, ExclusiveMinimum, ExclusiveMaximum, MultipleOf *float64
}

type builder struct {
	root        json.RawMessage
	alternative int
	steps       int
}

// Values returns different candidates for the smallest value that a schema allows. There is at least one.
func Values(schemaJSON string) []string {
	var values []string
	for alternative := range alternatives {
		b := builder{root: json.RawMessage(schemaJSON), alternative: alternative}
		if value := b.value(b.root, 0); !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// merge adds the keywords of a schema to s, with those of the schemas that it includes.
func (b *builder) merge(s *schema, raw json.RawMessage) {
	b.steps++
	if b.steps > maxSteps {
		return
	}
	required, properties := s.Required, s.Properties
	s.Ref, s.AllOf, s.AnyOf, s.OneOf, s.Required, s.Properties = "", nil, nil, nil, nil, nil
	_ = json.Unmarshal(raw, s) // The schema true has no keywords, and a keyword of another form is left out.
	s.Required = append(s.Required, required...)
	if s.Properties == nil {
		s.Properties = map[string]json.RawMessage{}
	}
	for name, earlier := range properties {
		if later, ok := s.Properties[name]; ok {
			earlier = json.RawMessage(`{"allOf":[` + string(earlier) + "," + string(later) + "]}")
		}
		s.Properties[name] = earlier
	}
	included := s.AllOf
	if s.Ref != "" {
		included = append(included, b.resolve(s.Ref))
	}
	for _, options := range [][]json.RawMessage{s.AnyOf, s.OneOf} {
		if len(options) > 0 {
			included = append(included, options[b.alternative%len(options)])
		}
	}
	for _, other := range included {
		b.merge(s, other)
	}
}

// resolve returns the part of the root that a JSON Pointer names, or nil.
func (b *builder) resolve(ref string) json.RawMessage {
	at := b.root
	pointer, _ := url.PathUnescape(ref) // A malformed pointer counts as the root.
	for _, key := range strings.Split(pointer, "/")[1:] {
		var object map[string]json.RawMessage
		_ = json.Unmarshal(at, &object) // Anything else has no keys.
		at = object[strings.NewReplacer("~1", "/", "~0", "~").Replace(key)]
	}
	return at
}

// value returns the nth of the schema's values, so that the items of a list can differ.
func (b *builder) value(raw json.RawMessage, nth int) string {
	var s schema
	b.merge(&s, raw)
	switch {
	case b.steps > maxSteps:
		return "null"
	case s.Const != nil:
		return string(s.Const)
	case len(s.Enum) > 0:
		return string(s.Enum[nth%len(s.Enum)])
	}
	switch b.typeOf(s) {
	case "null":
		return "null"
	case "boolean":
		return strconv.FormatBool(nth > 0)
	case "integer":
		return number(s, true, nth)
	case "number":
		return number(s, false, nth)
	case "string":
		return quote(text(s, nth))
	case "array":
		return b.array(s)
	}
	return b.object(s, nth)
}

// typeOf returns one of the schema's types. It avoids null, which a placeholder cannot read, except as an alternative.
func (b *builder) typeOf(s schema) string {
	var one string
	var several []string
	switch {
	case json.Unmarshal(s.Type, &one) == nil:
	case json.Unmarshal(s.Type, &several) == nil && len(several) > 0:
		if i := slices.Index(several, "null"); i >= 0 {
			several = append(slices.Delete(several, i, i+1), "null")
		}
		one = several[b.alternative%len(several)]
	}
	return one
}

func (b *builder) array(s schema) string {
	var items []string
	for i := 0; i < s.MinItems && b.steps <= maxSteps; i++ {
		item, nth := s.Items, 0
		if i < len(s.PrefixItems) {
			item = s.PrefixItems[i]
		}
		if s.UniqueItems {
			nth = i
		}
		items = append(items, b.value(item, nth))
	}
	return "[" + strings.Join(items, ",") + "]"
}

func (b *builder) object(s schema, nth int) string {
	var names, entries []string
	for i, name := range slices.Concat(s.Required, slices.Sorted(maps.Keys(s.Properties))) {
		if slices.Contains(names, name) || i >= len(s.Required) && len(names) >= s.MinProperties {
			continue
		}
		property, ok := s.Properties[name]
		if !ok {
			property = s.AdditionalProperties
		}
		names, entries = append(names, name), append(entries, quote(name)+":"+b.value(property, nth))
	}
	return "{" + strings.Join(entries, ",") + "}"
}
