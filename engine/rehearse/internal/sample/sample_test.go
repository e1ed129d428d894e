package sample_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/loopdesk/loopdesk/engine/rehearse/internal/sample"
)

func TestOneOfTheValuesIsValid(t *testing.T) {
	for _, text := range []string{
		`true`,
		`{"required":["a","b"],"properties":{"a":{"enum":["x","y"]},"b":{"type":["null","boolean"]}},"additionalProperties":false}`,
		`{"type":"array","minItems":3,"uniqueItems":true,"items":{"type":"string","minLength":9}}`,
		`{"type":"string","maxLength":2}`,
		`{"type":"string","pattern":"^(fix|feat): [A-Z]\\w+-\\d{2,4}$","minLength":20}`,
		`{"type":"string","format":"date-time"}`,
		`{"type":"integer","exclusiveMinimum":0,"multipleOf":5}`,
		`{"type":"integer","exclusiveMaximum":-2}`,
		`{"type":"number","exclusiveMinimum":0,"exclusiveMaximum":1}`,
		`{"type":"object","minProperties":1,"properties":{"a":{"const":3}}}`,
		`{"allOf":[{"required":["a"],"properties":{"a":{"type":"integer"}}},{"required":["b"],"properties":{"a":{"minimum":4}}}]}`,
		`{"$ref":"#/$defs/n","$defs":{"n":{"type":"object","required":["next"],"properties":{"next":{"anyOf":[{"$ref":"#/$defs/n"},{"type":"null"}]}}}}}`,
	} {
		document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		c := jsonschema.NewCompiler()
		c.AssertFormat()
		if err != nil || c.AddResource("schema.json", document) != nil {
			t.Fatal(text, err)
		}
		schema, values := c.MustCompile("schema.json"), sample.Values(text)
		if !slices.ContainsFunc(values, func(value string) bool {
			v, err := jsonschema.UnmarshalJSON(strings.NewReader(value))
			return err == nil && schema.Validate(v) == nil
		}) {
			t.Errorf("%s allows none of %.100q", text, values)
		}
	}
}

func TestOnlyWhatIsRequiredIsGiven(t *testing.T) {
	got := sample.Values(`{"required":["z","a"],"properties":{"a":{"type":"array"},"b":{},"z":{"type":"number"}}}`)
	if !slices.Equal(got, []string{`{"z":0,"a":[]}`}) {
		t.Errorf("the values are %q", got)
	}
}
