package answerschema

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// need says what a keyword asks of a value, in words that follow "must". It is empty for a keyword whose meaning
// depends on the others in its schema.
func (k *keyword) need() string {
	if k.name == "type" {
		return "be of type " + strings.Join(k.texts(), " or ")
	}
	words := map[string]string{
		"enum": "be one of VALUE", "const": "be VALUE", "pattern": "match the pattern VALUE", "multipleOf": "be a multiple of VALUE",
		"minimum": "be at least VALUE", "maximum": "be at most VALUE",
		"exclusiveMinimum": "be more than VALUE", "exclusiveMaximum": "be less than VALUE",
		"minLength": "have a length of at least VALUE", "maxLength": "have a length of at most VALUE",
		"minItems": "have a length of at least VALUE", "maxItems": "have a length of at most VALUE",
		"minProperties": "have VALUE or more properties", "maxProperties": "have VALUE or fewer properties",
		"uniqueItems": "hold no item twice", "not": "not fit the schema under not",
		"propertyNames": "have only names that fit propertyNames", "dependentSchemas": "fit dependentSchemas",
		"dependentRequired": "have the properties that go together: VALUE",
	}
	return strings.Replace(words[k.name], "VALUE", shorten(k.json, 300), 1)
}

// placeName writes a path as a placeholder does. A key that is not a plain name is quoted.
func placeName(path []string) string {
	if len(path) == 0 {
		return "the JSON"
	}
	names := slices.Clone(path)
	for i, key := range names {
		if key == "" || strings.ContainsFunc(key, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' && r != '-' }) {
			names[i] = strconv.Quote(key)
		}
	}
	return shorten(strings.Join(names, "."), 200)
}

// describe returns a short value as it is, and says what kind any other is.
func describe(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return "an object"
	case []any:
		return fmt.Sprintf("an array of length %d", len(value))
	case string:
		if length := utf8.RuneCountInString(value); length > 60 {
			return fmt.Sprintf("a string of length %d", length)
		}
		return strconv.Quote(value)
	}
	text, _ := json.Marshal(value) // It was decoded from JSON.
	return string(text)
}

func typeOf(value any) string {
	switch value := value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case float64:
		if value == math.Trunc(value) {
			return "integer"
		}
		return "number"
	}
	return "null"
}

// allowsType reports whether the schema's own type, if it has one, includes the named one.
func (s *Schema) allowsType(name string) bool {
	names := s.get("type").texts()
	return names == nil || slices.Contains(names, name) || name == "integer" && slices.Contains(names, "number")
}

func shorten(text string, most int) string {
	if utf8.RuneCountInString(text) <= most {
		return text
	}
	return string([]rune(text)[:most]) + "…"
}
