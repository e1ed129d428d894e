package examples_test

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/examples"
)

func TestEveryPresetLoadsWhateverItsValuesHold(t *testing.T) {
	const awkward = "echo \"a: b\" '{{input}}' # [c]\necho \\d"
	for _, p := range examples.Presets() {
		values := map[string]string{}
		for _, param := range p.Params {
			if param.Name != "agent" {
				values[param.Name] = awkward
			}
		}
		text, err := p.Render(values)
		l, found := loop.Parse("a.loop.yaml", []byte(text), loop.Options{})
		if err != nil || found != nil {
			t.Fatalf("%s: %v %v", p.Name, err, found)
		}
		if test := l.Node("test"); test != nil && test.Text.Parts[0].Text != awkward {
			t.Errorf("%s: the command became %q", p.Name, test.Text.Parts[0].Text)
		}
	}
}
