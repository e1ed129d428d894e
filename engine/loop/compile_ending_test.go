package loop_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/loop"
)

func TestOnlyACommandThatNothingElseRunsCanBeFinally(t *testing.T) {
	const text = `name: a
entry: first
finally: %s
nodes:
  first: { type: command, cmd: "true", next: both }
  both: { type: parallel, branches: [branch], next: end }
  branch: { type: command, cmd: "true" }
  end: { type: stop }
`
	for node, want := range map[string]string{"first": "it is the entry", "branch": "it is a branch of both", "end": "its type is stop"} {
		l, diagnostics := loop.Parse("a.loop.yaml", fmt.Appendf(nil, text, node), loop.Options{})
		if l != nil || !strings.Contains(fmt.Sprint(diagnostics), node+" cannot be the finally node: "+want) {
			t.Errorf("finally: %s gave %v, want the error that %s", node, diagnostics, want)
		}
	}
}
