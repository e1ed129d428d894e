package loop

import (
	"slices"
	"testing"
)

func TestSchemaInATemplateKeepsItsTypes(t *testing.T) {
	l, found := Parse("a.loop.yaml", []byte(`
name: a
entry: one
templates:
  judge:
    params: [id, most]
    nodes:
      "{{id}}":
        type: command
        cmd: ./judge
        terminal: true
        schema: { properties: { x-score: { maximum: {{most}} }, type: { const: "{{most}}" } } }
instances: [{ template: judge, vars: { id: one, most: 10 } }]
`), Options{})
	if found != nil {
		t.Fatal(found)
	}
	s := l.Node("one").Schema
	if want := `{"properties":{"x-score":{"maximum":10},"type":{"const":"10"}}}`; s.JSON != want {
		t.Errorf("got %s, want %s", s.JSON, want)
	}
	if got := s.Properties(nil); !slices.Equal(got, []string{"x-score", "type"}) {
		t.Errorf("got the properties %q", got)
	}
}
