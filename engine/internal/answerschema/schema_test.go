package answerschema

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func read(t *testing.T, text string) *Schema {
	t.Helper()
	root, problems := tree.YAML(tree.NewSource([]byte(text)))
	if problems != nil {
		t.Fatalf("%s: %v", text, problems)
	}
	s, mistakes := Read(root)
	if mistakes != nil {
		t.Fatalf("%s: %v", text, mistakes)
	}
	return s
}

func TestFaultsNameTheirPlace(t *testing.T) {
	const nested = `{ type: object, properties: { kids: { items: { $ref: "#" } } } }`
	for _, c := range []struct{ schema, answer, want string }{
		{`{ enum: [1, "2", true] }`, `1.0`, ``},
		{`{ enum: [1, "2", true] }`, `2`, `the JSON is 2, but must be one of [1,"2",true]`},
		{`{ required: [a, b], properties: { c: { maximum: 3 } } }`, `{"c": 4}`, `a is missing; b is missing; c is 4, but must be at most 3`},
		{`{ properties: { x-id: { type: string } }, additionalProperties: false }`, `{"x-id": 1, "a\nb": 2}`,
			`"a\nb" is not allowed; leave it out; x-id is 1, but must be of type string`},
		{nested, `{"kids": [{}, {"kids": [null]}]}`, `kids.1.kids.0 is null, but must be of type object`},
		{nested, strings.Repeat(`{"kids":[`, 60) + strings.Repeat(`]}`, 60), `the JSON is nested too deeply, or the schema has too many alternatives, for it to be checked`},
		{`{ anyOf: [{ type: "null" }, { type: object, required: [a] }] }`, `{}`, `the JSON is an object, which fits none of the alternatives under anyOf; a is missing`},
		{`{ oneOf: [{ type: number }, { type: integer }] }`, `1`, `the JSON must fit exactly one of the alternatives under oneOf`},
		{`{ if: { required: [a] }, then: { required: [b] } }`, `{"a": 1}`, `b is missing`},
		{`{ items: [{ type: string }], additionalItems: false }`, `["a", 1]`, `1 is not allowed; leave it out`},
		{`{ dependencies: { a: [b] } }`, `{"a": 1}`, `the JSON is an object, but must have the properties that go together: {"a":["b"]}`},
		{`{ $schema: "https://example.com/none", $ref: "#word", $defs: { a: { $anchor: word, pattern: ^a } } }`, `"b"`, `the JSON is "b", but must match the pattern "^a"`},
		{`{ contains: { const: 1 }, maxContains: 1 }`, `[1, 1]`, `the JSON does not fit the schema: maxContains: contains validated 2 items, greater than 1`},
		{`{ unevaluatedProperties: false }`, `{"a": 1}`, `the JSON does not fit the schema: an object has a property that unevaluatedProperties refuses`},
		{`{ type: number }`, `1e999`, `the JSON holds a number that is too large`},
	} {
		faults, err := read(t, c.schema).Check([]byte(c.answer))
		if got := strings.Join(faults, "; "); got != c.want || err != nil {
			t.Errorf("%s against %s gives %q, %v; want %q", c.answer, c.schema, got, err, c.want)
		}
	}
}

func TestFaultsAreBounded(t *testing.T) {
	item := `{"` + strings.Repeat("k", 5000) + `": "` + strings.Repeat("v", 5000) + `"}`
	faults, _ := read(t, `{ items: { additionalProperties: { type: number } } }`).Check([]byte("[" + strings.Repeat(item+",", 99) + item + "]"))
	if size := len(strings.Join(faults, "")); len(faults) != maxFaults+1 || size > 6000 {
		t.Errorf("got %d faults in %d bytes", len(faults), size)
	}
}

func TestDoublingReferencesEnd(t *testing.T) {
	var text strings.Builder
	text.WriteString("$ref: '#/$defs/0'\n$defs:\n  '60': { type: object, properties: { a: {} }, additionalProperties: false }\n")
	for i := range 60 {
		fmt.Fprintf(&text, "  '%d': { anyOf: [{ $ref: '#/$defs/%d' }, { $ref: '#/$defs/%[2]d' }] }\n", i, i+1)
	}
	s := read(t, text.String())
	faults, _ := s.Check([]byte(`1`))
	if !s.At([]string{"b"}).None() || !slices.Equal(s.Properties(nil), []string{"a"}) || len(faults) != 1 {
		t.Errorf("got %v, %v and %q", s.At([]string{"b"}), s.Properties(nil), faults)
	}
}

func TestValuesAtAPath(t *testing.T) {
	const closed = `{ type: object, properties: { a: { enum: [x, y] } }, additionalProperties: false }`
	for _, c := range []struct{ schema, path, want string }{
		{closed, "a", `"x" "y"`},
		{closed, "b", ""},
		{`{ type: object, properties: { a: { type: string } } }`, "b.c", "open"},
		{`{ type: object, properties: { a: { type: string } } }`, "a.c", ""},
		{`{ additionalProperties: false }`, "0", "open"},
		{`{ patternProperties: { ^n: { type: boolean } }, additionalProperties: false }`, "no", "true false"},
		{`{ type: array, items: ` + closed + ` }`, "3.a", `"x" "y"`},
		{`{ type: array, items: ` + closed + ` }`, "a", ""},
		{`{ type: array, prefixItems: [{ const: 1 }], items: false }`, "1", ""},
		{`{ anyOf: [` + closed + `, { properties: { a: { const: z } } }] }`, "a", `"x" "y" "z"`},
		{`{ anyOf: [` + closed + `, { type: object }] }`, "b", "open"},
		{`{ allOf: [` + closed + `, { properties: { a: { const: y } } }] }`, "a", `"y"`},
		{`{ properties: { next: { $ref: "#" }, n: { const: 1 } } }`, "next.next.n", "1"},
		{`{ not: ` + closed + ` }`, "b", "open"},
	} {
		values := read(t, c.schema).At(strings.Split(c.path, "."))
		got := strings.Join(values.JSON, " ")
		if values.Open {
			got = "open"
		}
		if got != c.want {
			t.Errorf("%s at %s gives %q, want %q", c.schema, c.path, got, c.want)
		}
	}
}

func TestPropertiesFollowReferencesAndItems(t *testing.T) {
	s := read(t, `
properties: { list: { items: { $ref: "#/$defs/item" } }, gone: false }
$defs: { item: { anyOf: [{ properties: { z: {}, a: {} } }, { required: [a, b] }], not: { required: [c] } } }`)
	if got := fmt.Sprint(s.Properties(nil), s.Properties([]string{"list", "0"}), s.Properties([]string{"list"})); got != "[list] [z a b] []" {
		t.Errorf("got %s", got)
	}
}
