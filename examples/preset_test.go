package examples_test

import (
	"maps"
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
		maps.Copy(values, map[string]map[string]string{"tasks": {"jobs": "0"}, "race": {"agents": "claude, codex"}}[p.Name])
		files, err := p.Files("/a.loop.yaml", values)
		l, found := loop.Parse("/a.loop.yaml", []byte(files["/a.loop.yaml"]), loop.Options{Unsaved: files})
		if err != nil || found != nil {
			t.Fatalf("%s: %v %v", p.Name, err, found)
		}
		if race := l.Node("race"); race != nil {
			l = race.Sub.Loop
		}
		if test := l.Node("test"); test != nil && test.Text.Parts[0].Text != awkward {
			t.Errorf("%s: the command became %q", p.Name, test.Text.Parts[0].Text)
		}
	}
}
