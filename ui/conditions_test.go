package ui

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

const judged = `name: judged
entry: all
finally: tidy
outputs: { score: "{{nodes.score.json.n}} of 10" }
nodes:
  tidy: { type: command, cmd: "echo swept after {{status}}" }
  all: { type: parallel, branches: [docs, fast, slow], enough: 1, next: score }
  docs: { type: command, cmd: ls, when: run_id == "docs" }
  fast: { type: command, cmd: "true" }
  slow: { type: command, cmd: sleep 600 }
  score:
    type: command
    cmd: |
      test -e tried && echo '{"n": 9}' || { touch tried; echo '{}'; }
    schema: { type: object, required: [n], properties: { n: { type: integer } } }
    max_visits: 3
    next: good
  good: { type: if, test: nodes.score.json.n >= 8, then: done, else: lost }
  done: { type: stop }
  lost: { type: stop, status: failed }
`

func TestTheTimelineShowsConditionsAndAnEnding(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": judged})).sees("□ tidy finally", "⇉ all", "1 must pass")
	u.presses("F10").sees("Paused before all").presses("F10").sees("Paused before score", "⊘ docs skipped", "⊘ slow cancelled")
	u.presses("F10").sees("missed schema", "Paused before score").presses("F10").sees("Paused before good", "It follows then if this holds")
	u.presses("F5").seesRunEnd(engine.StatusOK)
	u.sees("✓ good then", "✓ tidy finally", "= score 9 of 10", "The output score:")
}

func TestTheFinallyNodeIsShownAtWork(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: done
finally: tidy
nodes:
  done: { type: stop }
  tidy: { type: command, cmd: "until test -e go; do sleep 0.05; done" }
`})).sees("□ tidy finally").presses("F5").sees("▶ tidy finally", "finishing with tidy")
	must(t, os.WriteFile(filepath.Join(u.dir, "go"), nil, 0o600))
	u.sees("✓ tidy finally")
}

func TestASchemaFileIsCheckedWhenItChanges(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: score
nodes:
  score: { type: command, cmd: ls, schema: score.json, next: show }
  show: { type: command, cmd: "echo {{nodes.score.json.n}}", terminal: true }
`})).sees("Problems ✗ 1")
	write := func(schema string) { must(t, os.WriteFile(filepath.Join(u.dir, "score.json"), []byte(schema), 0o600)) }
	write(`{"properties": {"n": {}}, "required": ["n"], "additionalProperties": false}`)
	u.seesNo("✗")
	write(`{"properties": {"m": {}}, "additionalProperties": false}`)
	u.sees("Problems ✗ 1")
}
