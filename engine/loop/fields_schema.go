package loop

import (
	"encoding/json"
	"slices"
)

// schema is a JSON Schema. It follows draft 7, which editors support best.
type schema struct {
	Draft       string             `json:"$schema,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Above       *int               `json:"exclusiveMinimum,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Patterns    map[string]*schema `json:"patternProperties,omitempty"`
	Others      *schema            `json:"additionalProperties,omitempty"`
	Required    []string           `json:"required,omitempty"`
	AnyOf       []*schema          `json:"anyOf,omitempty"`
	AllOf       []*schema          `json:"allOf,omitempty"`
	Not         *schema            `json:"not,omitempty"`
	If          *schema            `json:"if,omitempty"`
	Then        *schema            `json:"then,omitempty"`
}

// Schema returns the JSON Schema of the YAML or the JSON dialect. It covers
// fields and their types; names and edges need Parse.
func Schema(jsonDialect bool) ([]byte, error) {
	s := schemaBuilder{yaml: !jsonDialect}.of(tableOf(jsonDialect))
	s.Draft, s.Type = "http://json-schema.org/draft-07/schema#", []string{"object"}
	if !jsonDialect {
		s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return name == "nodes" })
		s.AnyOf = []*schema{{Required: []string{"nodes"}}, {Required: []string{"instances"}}}
	}
	return json.MarshalIndent(s, "", "  ")
}

// schemaBuilder turns fields into schemas.
type schemaBuilder struct {
	yaml       bool
	inTemplate bool // inside a template, where any value may be a {{param}}
}

func (m schemaBuilder) of(f *field) *schema {
	m.inTemplate = m.inTemplate || f.unchecked
	var s *schema
	switch f.shape {
	case shapeObject:
		s = m.object(f)
	case shapeMap:
		s = m.entries(m.of(f.elem))
	case shapeSchema:
		s = &schema{Type: []string{"object", "string"}}
	case shapeList:
		s = &schema{Type: []string{"array"}, Items: m.of(f.elem)}
		if m.yaml {
			s = &schema{AnyOf: []*schema{s, s.Items, {Type: []string{"null"}}}}
		}
	default:
		s = m.scalar(f)
		if f.nullable {
			s.Type = append(s.Type, "null")
		}
		if f.fields != nil {
			s = &schema{AnyOf: []*schema{s, m.object(f)}}
		}
		if m.inTemplate {
			s = &schema{AnyOf: []*schema{s, {Type: []string{"string"}, Pattern: `\{\{`}}}
		}
	}
	s.Description = f.help
	if f.fallback != "" {
		s.Description += " (default: " + f.fallback + ")"
	}
	return s
}

func (m schemaBuilder) scalar(f *field) *schema {
	switch {
	case f.words != nil && f.refers == noNames:
		return &schema{Enum: f.words}
	case f.shape == shapeBool:
		return &schema{Type: []string{"boolean"}}
	case f.shape == shapeCount:
		return &schema{Type: []string{"integer"}, Above: new(0)}
	case f.shape == shapeAmount:
		return &schema{Type: []string{"number"}, Above: new(0)}
	case f.shape == shapeDuration:
		return &schema{Type: []string{"string"}, Pattern: `^([0-9.]+(ns|us|µs|ms|s|m|h))+$`}
	case f.shape == shapeHook:
		return &schema{Type: []string{"string"}, Pattern: `.#[^# ]+$`}
	case m.yaml:
		return &schema{Type: []string{"string", "number", "boolean"}}
	}
	return &schema{Type: []string{"string"}}
}

// entries returns the schema of an object. Keys that have no schema of their own must match others.
func (m schemaBuilder) entries(others *schema) *schema {
	s := &schema{Type: []string{"object"}, Others: others, Properties: map[string]*schema{}}
	if m.yaml {
		s.Type, s.Patterns = append(s.Type, "null"), map[string]*schema{"^(x-|<<$)": {}}
	}
	return s
}

// object returns the schema of an object. If the object has a type field, the schema has a condition for each
// type.
func (m schemaBuilder) object(f *field) *schema {
	s := m.fieldsOfKind(f, "")
	if f.elem != nil {
		s.Others = m.of(f.elem)
	}
	if types := f.lookup("type", ""); types != nil {
		for _, kind := range types.words {
			is := &schema{Required: []string{"type"}, Properties: map[string]*schema{"type": {Enum: []string{kind}}}}
			s.AllOf = append(s.AllOf, &schema{If: is, Then: m.fieldsOfKind(f, Kind(kind))})
		}
	}
	return s
}

// fieldsOfKind returns the schema of the fields that are specific to a kind. For the empty kind it covers the
// fields that all kinds share.
func (m schemaBuilder) fieldsOfKind(f *field, kind Kind) *schema {
	s := m.entries(&schema{Not: &schema{}})
	for i := range f.fields {
		switch sub := &f.fields[i]; {
		case !sub.takenBy(kind):
		case (sub.kinds == nil) != (kind == ""):
			s.Properties[sub.name] = &schema{}
		default:
			s.Properties[sub.name] = m.of(sub)
			if sub.alternative != "" {
				s.Not = &schema{Required: []string{sub.name, sub.alternative}}
			}
			if sub.required && sub.alternative != "" {
				s.AnyOf = []*schema{{Required: []string{sub.name}}, {Required: []string{sub.alternative}}}
			} else if sub.required {
				s.Required = append(s.Required, sub.name)
			}
		}
	}
	return s
}
