package answerschema

import "slices"

// form is the kind of value that a keyword takes.
type form int

const (
	unknown form = iota
	remark       // any value; it refuses nothing
	unsupported
	reference
	definitions
	oneSchema
	schemaList
	schemaMap
	dependencies // of draft 7, which has names and schemas in one map
	anyValue
	valueList
	typeNames
	nameList
	nameLists
	number
	count
	flag
	expression
)

// keywordsByForm lists the keywords of drafts 7 to 2020-12.
var keywordsByForm = [...][]string{
	remark: {
		"description", "title", "default", "examples", "format", "deprecated", "readOnly", "writeOnly",
		"$schema", "$id", "$anchor", "$comment", "$vocabulary", "$dynamicAnchor", "$recursiveAnchor",
		"contentEncoding", "contentMediaType", "contentSchema",
	},
	unsupported: {"$dynamicRef", "$recursiveRef"},
	reference:   {"$ref"},
	definitions: {"$defs", "definitions"},
	oneSchema: {
		"items", "additionalProperties", "additionalItems", "contains", "propertyNames",
		"unevaluatedItems", "unevaluatedProperties", "not", "if", "then", "else",
	},
	schemaList:   {"allOf", "anyOf", "oneOf", "prefixItems"},
	schemaMap:    {"properties", "patternProperties", "dependentSchemas"},
	dependencies: {"dependencies"},
	anyValue:     {"const"},
	valueList:    {"enum"},
	typeNames:    {"type"},
	nameList:     {"required"},
	nameLists:    {"dependentRequired"},
	number:       {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"},
	count:        {"minLength", "maxLength", "minItems", "maxItems", "minContains", "maxContains", "minProperties", "maxProperties"},
	flag:         {"uniqueItems"},
	expression:   {"pattern"},
}

func formOf(name string) form {
	return form(max(0, slices.IndexFunc(keywordsByForm[:], func(names []string) bool { return slices.Contains(names, name) })))
}
