package loop

import (
	"encoding/json"
	"slices"
)

// schema is a JSON Schema of draft 7, the one that editors know best.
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
	s := schemer{yaml: !jsonDialect}.of(tableOf(jsonDialect))
	s.Draft, s.Type = "http://json-schema.org/draft-07/schema#", []string{"object"}
	if !jsonDialect {
		s.Required = slices.DeleteFunc(s.Required, func(name string) bool { return name == "nodes" })
		s.AnyOf = []*schema{{Required: []string{"nodes"}}, {Required: []string{"instances"}}}
	}
	return json.MarshalIndent(s, "", "  ")
}

type schemer struct {
	yaml  bool
	macro bool // any value may be a template's {{param}}
}

func (m schemer) of(f *field) *schema {
	m.macro = m.macro || f.unchecked
	var s *schema
	switch f.shape {
	case shapeObject:
		s = m.object(f)
	case shapeMap:
		s = m.entries(m.of(f.elem))
	case shapeList:
		s = &schema{Type: []string{"array"}, Items: m.of(f.elem)}
		if m.yaml {
			s = &schema{AnyOf: []*schema{s, s.Items, {Type: []string{"null"}}}}
		}
	default:
		s = m.scalar(f)
		if f.fields != nil {
			s = &schema{AnyOf: []*schema{s, m.object(f)}}
		}
		if m.macro {
			s = &schema{AnyOf: []*schema{s, {Type: []string{"string"}, Pattern: `\{\{`}}}
		}
	}
	s.Description = f.help
	if f.fallback != "" {
		s.Description += " (default: " + f.fallback + ")"
	}
	return s
}

func (m schemer) scalar(f *field) *schema {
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

// entries is an object whose keys, unless they are given a schema of their own, hold others.
func (m schemer) entries(others *schema) *schema {
	s := &schema{Type: []string{"object"}, Others: others, Properties: map[string]*schema{}}
	if m.yaml {
		s.Type, s.Patterns = append(s.Type, "null"), map[string]*schema{"^(x-|<<$)": {}}
	}
	return s
}

// object has a branch for each type, if the object has types.
func (m schemer) object(f *field) *schema {
	s := m.typed(f, "")
	if types := f.lookup("type", ""); types != nil {
		for _, kind := range types.words {
			is := &schema{Required: []string{"type"}, Properties: map[string]*schema{"type": {Enum: []string{kind}}}}
			s.AllOf = append(s.AllOf, &schema{If: is, Then: m.typed(f, Kind(kind))})
		}
	}
	return s
}

// typed describes the fields that are special to a kind or, with no kind, those that all share.
func (m schemer) typed(f *field, kind Kind) *schema {
	s := m.entries(&schema{Not: &schema{}})
	for i := range f.fields {
		switch sub := &f.fields[i]; {
		case !sub.takenBy(kind):
		case (sub.kinds == nil) != (kind == ""):
			s.Properties[sub.name] = &schema{}
		default:
			s.Properties[sub.name] = m.of(sub)
			if sub.required {
				s.Required = append(s.Required, sub.name)
			}
		}
	}
	return s
}
