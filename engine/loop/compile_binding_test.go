package loop

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
)

const externalYAML = `
name: a
entry: plan
preflight: { cmd: "true", timeout: 5s }
agents:
  planner: { external: true, model: large }
  builder: { external: true }
  mine: { bin: my-agent, prompt_via: stdin }
artifacts: { plan: { file: plan.md } }
nodes:
  plan: { type: prompt, agent: planner, writes: plan, outcomes: { ok: again } }
  again: { type: prompt, agent: planner, prompt: Again, writes: plan, outcomes: { ok: build } }
  build: { type: prompt, agent: builder, writes: plan, outcomes: { ok: done } }
  done: { type: stop }
`

func withBrief(path string) ([]byte, error) {
	if strings.HasSuffix(path, "/agents/planner.md") {
		return []byte("---\r\nname: planner\r\n---\r\n\r\nPlan {{it}}.\r\n"), nil
	}
	return os.ReadFile(path)
}

func TestBindings(t *testing.T) {
	json, _ := os.ReadFile(goodJSON)
	for _, c := range []struct{ path, text, planner, bin string }{
		{goodJSON, string(json), "codex", "codex"},
		{"a.loop.yaml", externalYAML, "mine", "my-agent"},
	} {
		bindings := map[string]string{"planner": c.planner, "*": "claude"}
		l, found := Parse(c.path, []byte(c.text), Options{Bindings: bindings, ReadFile: withBrief})
		if found != nil {
			t.Fatal(found)
		}
		plan, build := l.Node("plan"), l.Node("build")
		if a := l.Agents[plan.Agent]; a.Name != "planner" || a.Bin != c.bin || a.External || l.Agents[build.Agent].Bin != "claude" {
			t.Errorf("%s: got %+v and %+v", c.path, a, l.Agents[build.Agent])
		}
		if !reflect.DeepEqual(plan.Text.Parts, []Part{{Text: "Plan {{it}}.\n"}}) || build.Text != nil {
			t.Errorf("%s: got the prompts %v and %v", c.path, plan.Text, build.Text)
		}
		stored, found := Parse(c.path, []byte(c.text), Options{Bindings: bindings, Stored: true, ReadFile: func(path string) ([]byte, error) {
			if data, ok := l.Sources[path]; ok {
				return data, nil
			}
			return nil, errors.New("no copy")
		}})
		if found != nil || !reflect.DeepEqual(stored.Nodes, l.Nodes) || !reflect.DeepEqual(stored.Agents, l.Agents) {
			t.Errorf("%s compiles otherwise when stored: %v", c.path, found)
		}
	}
}

func TestABindingKeepsWhatTheFileSets(t *testing.T) {
	l, found := Parse("a.loop.yaml", []byte(externalYAML), Options{Bindings: map[string]string{"planner": "claude"}, ReadFile: withBrief})
	if found != nil {
		t.Fatal(found)
	}
	if n := l.Node("again"); n.Text.Parts[0].Text != "Again" || n.Model != "large" || !l.Agents["builder"].External {
		t.Errorf("got %+v", n)
	}
	if l.Preflight.Cmd != "true" || l.Preflight.Timeout != 5*time.Second {
		t.Errorf("got %+v", l.Preflight)
	}
}

func TestUnknownBindings(t *testing.T) {
	for _, c := range []struct{ name, to, want string }{
		{"planer", "claude", `no external agent "planer" did you mean "planner"?`},
		{"mine", "claude", `no external agent "mine" use builder or planner`},
		{"*", "cluade", `no agent "cluade" to launch did you mean "claude"?`},
		{"planner", "builder", `no agent "builder" to launch`},
	} {
		l, found := Parse("a.loop.yaml", []byte(externalYAML), Options{Bindings: map[string]string{c.name: c.to}})
		if l != nil || len(found) != 1 || !strings.Contains(found[0].Message+" "+found[0].Suggestion, c.want) {
			t.Errorf("%s=%s gives %v", c.name, c.to, found)
		}
	}
}
