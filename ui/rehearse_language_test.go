package ui

import "testing"

const scoredLoop = `name: scored
entry: rate
outputs: { score: "rated {{nodes.rate.json.score}}" }
finally: tell
nodes:
  rate:
    type: command
    cmd: ./rate
    schema: { type: object, required: [score], properties: { score: { type: integer, minimum: 3 } } }
    next: good
  good: { type: if, test: nodes.rate.json.score >= 8, then: done, else: park }
  tell: { type: command, cmd: "echo it went {{status}}" }
  done: { type: stop }
`

func TestARehearsalShowsAConditionAndTakesEitherSide(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"scored.loop.yaml": scoredLoop})).presses("F7").sees("answer misses the schema")
	u.presses("Enter").sees("▶ good", "It is false.", "else → park", "then → done")
	u.presses("Down", "Enter").sees("▶ tell", "echo it went ok").presses("Enter").sees("Ended at done", "score: rated 3")
	u.presses("s").sees("Name the case").types("low").presses("Enter").sees("It passes")
}
