package tree

import "testing"

func TestYAMLAsJSONKeepsTypesAndKeys(t *testing.T) {
	root, problems := YAML(NewSource([]byte(`
base: &base { x-id: 1, a: "<b>" }
scalars: [1, "2", true, 'true', False, no, ~, "null", 1.50, +3, .5, 0x1F, 1e3, 1.2.3, 2024-01-02, !!str 7, .inf, -, &n 4, *n]
x-note: |-
  5
merged: { <<: *base, x-id: 2 }
`)))
	want := `{"base":{"x-id":1,"a":"<b>"},` +
		`"scalars":[1,"2",true,"true",false,"no",null,"null",1.50,3,0.5,31,1e3,"1.2.3","2024-01-02","7",".inf","-",4,4],` +
		`"x-note":"5","merged":{"a":"<b>","x-id":2}}`
	if got := root.JSON(); got != want || problems != nil {
		t.Errorf("got %s and %v\nwant %s", got, problems, want)
	}
}
