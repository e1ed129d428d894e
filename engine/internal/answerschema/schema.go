// Package answerschema reads the JSON Schema of a node's answer, checks answers against it, and says what an answer can hold.
//
// The jsonschema library decides whether an answer fits. It names only the first fault that it meets, and no place in
// the answer or in the schema's text, so this package finds those. Nothing here opens a file or a connection.
package answerschema

import (
	"regexp"
	"strconv"
)

// Schema is a schema or a part of one, in the terms of draft 2020-12. It holds only the keywords that can refuse a
// value, and does not change once it has been read.
type Schema struct {
	never    bool // the schema is false
	keywords []*keyword
}

// keyword is an entry of a schema. It has either data or parts.
type keyword struct {
	name  string
	json  string
	data  any // the same value, decoded
	parts []part
}

// part is a schema inside a keyword, or the target of a $ref.
type part struct {
	*Schema
	key     string         // if the keyword is a map
	pattern *regexp.Regexp // the key, under patternProperties
}

// get returns the keyword of that name, or an empty one.
func (s *Schema) get(name string) *keyword {
	for _, k := range s.keywords {
		if k.name == name {
			return k
		}
	}
	return &keyword{}
}

// texts returns the strings of a keyword that holds one or a list of them.
func (k *keyword) texts() []string {
	list, isList := k.data.([]any)
	if !isList {
		list = []any{k.data}
	}
	var texts []string
	for _, item := range list {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// ofProperty returns the schemas that a property of an object must fit.
func (s *Schema) ofProperty(key string) []part {
	var found []part
	for _, p := range s.get("properties").parts {
		if p.key == key {
			found = append(found, p)
		}
	}
	for _, p := range s.get("patternProperties").parts {
		if p.pattern.MatchString(key) {
			found = append(found, p)
		}
	}
	if found == nil {
		return s.get("additionalProperties").parts
	}
	return found
}

// ofItem returns the schemas that an item of an array must fit.
func (s *Schema) ofItem(i int) []part {
	if first := s.get("prefixItems").parts; i < len(first) {
		return first[i : i+1]
	}
	return s.get("items").parts
}

// inPlace returns the schemas that are applied to the same value as s.
func (s *Schema) inPlace() []part {
	var found []part
	for _, k := range s.keywords {
		switch k.name {
		case "$ref", "allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas":
			found = append(found, k.parts...)
		}
	}
	return found
}

// index reads a name in a path as the index of an item.
func index(key string) (int, bool) {
	i, err := strconv.Atoi(key)
	return i, err == nil && i >= 0
}
