package ui

import (
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// askingAgent speaks ACP. Once the file "ask" exists it asks to edit a file, and writes the reply to the file "reply".
const askingAgent = `while read -r line; do
	id=$(printf '%s' "$line" | sed -n 's/.*"id":\([0-9]*\).*/\1/p')
	case $line in
	*'"initialize"'*) echo '{"jsonrpc":"2.0","id":'$id',"result":{"protocolVersion":1}}' ;;
	*'"session/new"'*) echo '{"jsonrpc":"2.0","id":'$id',"result":{"sessionId":"s"}}' ;;
	*'"session/prompt"'*)
		[ -f reply ] && echo '{"jsonrpc":"2.0","id":'$id',"result":{"stopReason":"end_turn"}}' && continue
		until [ -f ask ]; do sleep 0.02; done
		printf '%s%s%s\n' '{"jsonrpc":"2.0","id":"q","method":"session/request_permission","params":{"sessionId":"s",' \
			'"toolCall":{"toolCallId":"1","kind":"edit","title":"sum.go","content":[{"type":"diff","path":"sum.go","oldText":"return 2\n","newText":"return 3\n"}]},' \
			'"options":[{"optionId":"yes","name":"Allow","kind":"allow_once"},{"optionId":"no","name":"Deny","kind":"reject_once"}]}}'
		read -r reply
		echo "$reply" > reply
		echo '{"jsonrpc":"2.0","id":'$id',"result":{"stopReason":"end_turn"}}' ;;
	esac
done
`

func atAskingAgent(t *testing.T) (u *user, ask func()) {
	t.Helper()
	u = sitDown(t, folder(t, map[string]string{"agent.sh": askingAgent, "a.loop.yaml": `name: a
entry: work
agents: { mine: { bin: sh, args: [agent.sh], protocol: acp } }
nodes:
  work: { type: prompt, agent: mine, permissions: ask, prompt: Mend it, terminal: true }
`}))
	return u.presses("F5").sees("▸ Output"), func() { must(t, os.WriteFile(filepath.Join(u.dir, "ask"), nil, 0o600)) }
}

func TestARequestLeavesTheMessageBoxAloneAndQuittingAsksAboutBoth(t *testing.T) {
	u, ask := atAskingAgent(t)
	u.presses("m").sees("Message to the agent")
	ask()
	u.sees("The agent waits for you").types("a").sees("› a").presses("F2").sees("work asks to edit", "return 3")
	u.presses("d").types("not that file").presses("Ctrl-Q")
	u.sees("Quit with unsent text?", "Message box of the Run tab", "Note to work, request", "not that file").presses("Enter").seesNo("unsent text")
	u.presses("Enter").seesRunEnd(engine.StatusOK)
	if reply, _ := os.ReadFile(filepath.Join(u.dir, "reply")); !strings.Contains(string(reply), `"no"`) {
		t.Errorf("the agent got %s", reply)
	}
	if u.seesNo("return 3").sees("✓ work").presses("Ctrl-Q").sees("Message box of the Run tab").shows("Note to work") {
		t.Error("a note that was sent counts as unsent")
	}
	u.presses("Down", "Down", "Enter").seesQuit()
}

func TestWordsTypedIntoAPermissionDialogAllowNothing(t *testing.T) {
	u, ask := atAskingAgent(t)
	ask()
	u.sees("work asks to edit", "return 3").types("all tests").presses("Enter").types("use the schema").presses("Enter").sees("Typed words allow nothing")
	u.presses("Esc").seesNo("return 3")
	if _, s := u.latestRun(); len(s.Requests) != 1 {
		t.Errorf("%d requests wait", len(s.Requests))
	}
}

func TestTheMessageBoxSaysThatAGateWaits(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: hold
nodes:
  hold: { type: command, cmd: "until test -f go; do sleep 0.02; done", next: ask }
  ask: { type: gate, on: { approve: done, reject: done } }
  done: { type: stop }
`}))
	u.presses("F5").sees("▸ Output").presses("m").sees("Message to the agent")
	must(t, os.WriteFile(filepath.Join(u.dir, "go"), nil, 0o600))
	u.sees("The run waits for you").types("a").sees("› a").presses("F2").sees("Gate: ask")
}

func TestAMessageOutlastsATurnToAnotherRun(t *testing.T) {
	u, _ := atWorkingAgent(t, 160, 48)
	u.presses("m").types("half a thought").presses("Esc").chooses("Start a new run").seesNo("half a thought")
	u.presses("Ctrl-Q").sees("Quit with unsent text?", "half a thought").presses("Enter").seesNo("half a thought")
	u.atRuns().presses("End", "Enter").sees("› half a thought")
}

func TestQuittingAsksAboutAnAnswerUntilItIsSent(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{}).writes("Q-1.md", "Colour?\n\nA. red\n")
	u.submits("plan.md", plan("unsure", "")).sees("Colour?").types("mauve").presses("Esc", "Ctrl-Q").sees("Answer to Q-1", "mauve")
	u.presses("Enter", "F2").sees("Colour?").presses("Enter", "Enter").sees("Dispatch: plan").presses("Ctrl-Q").seesQuit()
}

func TestQuittingAsksAboutANoteForARunThatWasMovedElsewhere(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": `name: a
entry: try
nodes:
  try: { type: command, cmd: "test -n {{note}}", on: { exit_0: done, exit_non_zero: park } }
  done: { type: stop }
`}))
	r, _ := u.presses("F5").sees("Parked at try").types("my reasons").sees("my reasons").latestRun()
	_, err := r.Transition(t.Context(), "try", "theirs")
	must(t, err)
	u.seesNo("Parked at try").seesRunEnd(engine.StatusOK)
	u.presses("Ctrl-Q").sees("Note for the next move", "my reasons")
}

func TestAGateDecidedElsewhereSaysWhereTheDraftIs(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": gatedLoop}))
	r, _ := u.presses("F5").sees("Gate: ask").presses("r").types("my doubts").sees("my doubts").latestRun()
	_, err := r.Decide(t.Context(), engine.Decision{Gate: "ask", Approve: true})
	must(t, err)
	u.sees("Your review was not sent", ".loopdesk/runs/").until("the draft", func() bool {
		kept, _ := os.ReadFile(filepath.Join(r.Dir(), "edits", "review-ask.json"))
		return strings.Contains(string(kept), "my doubts")
	})
}

func TestANewRunIsNeverShownAsInterrupted(t *testing.T) {
	u := sitDown(t, folder(t, map[string]string{"a.loop.yaml": gatedLoop}))
	var shown atomic.Bool
	u.screen.mu.Lock()
	u.screen.onFrame = func(text string, _ time.Time) { shown.Store(shown.Load() || strings.Contains(text, "F5 resumes")) }
	u.screen.mu.Unlock()
	u.presses("F5").sees("Gate: ask")
	if shown.Load() {
		t.Error("the header offered to resume a new run")
	}
}
