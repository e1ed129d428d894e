package agent

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// A CLI is given a schema only if it is known to take all of it. Loopdesk validates the answer in either case.

// schemaObject is a JSON Schema, or a part of one, by keyword.
type schemaObject map[string]json.RawMessage

// sharedKeywords mean the same in every draft of JSON Schema, and both Claude Code and OpenAI's strict mode take them.
const sharedKeywords = "type title description properties required additionalProperties items enum anyOf minimum maximum minItems maxItems"

// claudeSchema returns the value for --json-schema, or "" if Claude Code might refuse it.
func claudeSchema(text string) string {
	keywords := strings.Fields(sharedKeywords + " const default examples minLength maxLength uniqueItems multipleOf oneOf allOf")
	return acceptedSchema(text, func(s schemaObject) bool { return s.usesOnly(keywords) })
}

// codexSchema returns the schema for Codex, or "" if OpenAI's strict mode might refuse it.
func codexSchema(text string) string {
	const maxStrictBytes = 15_000 // A schema of this size is within the limits on names and enum values.
	if len(text) > maxStrictBytes {
		return ""
	}
	return acceptedSchema(text, func(s schemaObject) bool {
		properties := decodeAs[schemaObject](s["properties"])
		closed := string(s["additionalProperties"]) == "false" && properties != nil && s["required"] != nil &&
			slices.Equal(slices.Sorted(maps.Keys(properties)), slices.Sorted(slices.Values(decodeAs[[]string](s["required"]))))
		return s.usesOnly(strings.Fields(sharedKeywords)) && (s["type"] != nil) != (s["anyOf"] != nil) &&
			(closed || !s.hasType("object")) && (s["items"] != nil || !s.hasType("array"))
	})
}

// acceptedSchema returns the schema without its $schema, if it describes one object and each of its parts is accepted.
func acceptedSchema(text string, accepts func(schemaObject) bool) string {
	const maxDepth = 9
	root := decodeAs[schemaObject](json.RawMessage(text))
	delete(root, "$schema")
	if string(root["type"]) != `"object"` || root["anyOf"] != nil || root["oneOf"] != nil || root["allOf"] != nil || !root.every(accepts, maxDepth) {
		return ""
	}
	if text := encode(root); len(text) <= maxArgumentBytes {
		return text
	}
	return ""
}

// every reports whether the schema and all those within it are accepted, and are nested no deeper than depth.
func (s schemaObject) every(accepts func(schemaObject) bool, depth int) bool {
	parts := slices.Collect(maps.Values(decodeAs[schemaObject](s["properties"])))
	for _, keyword := range []string{"anyOf", "oneOf", "allOf"} {
		parts = append(parts, decodeAs[[]json.RawMessage](s[keyword])...)
	}
	if s["items"] != nil {
		parts = append(parts, s["items"])
	}
	if more := s["additionalProperties"]; strings.HasPrefix(string(more), "{") {
		parts = append(parts, more)
	}
	return s != nil && depth > 0 && accepts(s) &&
		!slices.ContainsFunc(parts, func(part json.RawMessage) bool { return !decodeAs[schemaObject](part).every(accepts, depth-1) })
}

func (s schemaObject) usesOnly(keywords []string) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Keys(s)), func(keyword string) bool { return !slices.Contains(keywords, keyword) })
}

func (s schemaObject) hasType(name string) bool {
	return decodeAs[string](s["type"]) == name || slices.Contains(decodeAs[[]string](s["type"]), name)
}

// decodeAs returns the zero value for JSON of another type.
func decodeAs[T any](data json.RawMessage) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}
