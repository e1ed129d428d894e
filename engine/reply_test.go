package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// standInStart begins a stand-in for a live Claude Code. hear saves a line of its input in the file heard, and ask asks to run a command.
const standInStart = `#!/bin/sh
hear() { IFS= read -r line || exit 1; printf '%s\n' "$line" >>heard; case $line in *'"interrupt"'*) exit 1; esac; }
ask() { printf '{"type":"control_request","request_id":"%s","request":{"subtype":"can_use_tool","tool_name":"Bash","input":{"command":"%s"}}}\n' "$1" "$1"; }
finish() { echo '{"type":"result","subtype":"success","result":"done","session_id":"s1"}'; }
hear
echo '{"type":"system","subtype":"init","session_id":"s1"}'
`

// liveRun is a run of one prompt node, whose agent is a script.
type liveRun struct {
	*engine.Run
	tb     testing.TB
	dir    string
	events []string
}

func newLiveRun(tb testing.TB, script string) *liveRun {
	tb.Helper()
	r := &liveRun{tb: tb, dir: tb.TempDir()}
	bin := filepath.Join(tb.TempDir(), "claude")
	must(tb, os.WriteFile(bin, []byte(standInStart+script), 0o755))
	text := fmt.Sprintf("name: a\nentry: a\nagents: { claude: { bin: %q } }\nnodes:\n  a: { type: prompt, agent: claude, prompt: work, permissions: ask, can_ask: true }", bin)
	var err error
	r.Run, err = engine.Start(tb.Context(), compile(tb, r.dir, text), engine.StartOptions{WorkDir: r.dir})
	must(tb, err)
	return r
}

// drive drives the run in the background. The returned function waits for the driver to leave.
func (r *liveRun) drive() (wait func() engine.Snapshot) {
	var s engine.Snapshot
	left := make(chan error, 1)
	go func() {
		var err error
		s, err = r.Drive(r.tb.Context(), engine.DriveOptions{Observers: []engine.Observer{func(_ context.Context, e engine.Event) error {
			r.events = append(r.events, e.Event)
			return nil
		}}})
		left <- err
	}()
	return func() engine.Snapshot {
		must(r.tb, <-left)
		return s
	}
}

// asked waits for the request to run that command.
func (r *liveRun) asked(command string) engine.AgentRequest {
	r.tb.Helper()
	ctx, cancel := context.WithTimeout(r.tb.Context(), 20*time.Second)
	defer cancel()
	for s, err := range r.Follow(ctx) {
		must(r.tb, err)
		if i := slices.IndexFunc(s.Requests, func(q engine.AgentRequest) bool { return q.Text == command }); i >= 0 {
			return s.Requests[i]
		}
	}
	r.tb.Fatalf("the agent did not ask for %q", command)
	return engine.AgentRequest{}
}

func (r *liveRun) reply(reply engine.RequestReply) error {
	_, err := r.Reply(r.tb.Context(), reply)
	return err
}

// verdicts returns the replies that the agent has read.
func (r *liveRun) verdicts() []string {
	data, err := os.ReadFile(filepath.Join(r.dir, "heard"))
	must(r.tb, err)
	var all []string
	for line := range strings.Lines(string(data)) {
		var heard struct {
			Response struct {
				Response struct{ Behavior, Message string }
			}
		}
		must(r.tb, json.Unmarshal([]byte(line), &heard))
		if verdict := heard.Response.Response; verdict.Behavior != "" {
			all = append(all, strings.TrimSpace(verdict.Behavior+" "+verdict.Message))
		}
	}
	return all
}

func TestRequestsWaitForTheirReplies(t *testing.T) {
	r := newLiveRun(t, "ask 'go test ./a'; hear; ask 'go test ./b'; hear; ask 'go test ./b; rm x'; hear; finish")
	wait := r.drive()
	first := r.asked("go test ./a")
	refused(t, r.reply(engine.RequestReply{Answer: "yes"}), "takes no answer")
	must(t, r.reply(engine.RequestReply{Allow: true, Always: true}))
	r.asked("go test ./b; rm x")
	refused(t, r.reply(engine.RequestReply{Request: first.ID, Allow: true}), "does not wait")
	refused(t, r.reply(engine.RequestReply{Allow: true, Always: true}), "allow it once")
	must(t, r.reply(engine.RequestReply{Note: "keep x"}))
	s := wait()
	if got := r.verdicts(); !slices.Equal(got, []string{"allow", "allow", "deny keep x"}) || s.End.Status != engine.StatusOK {
		t.Errorf("got %q and %+v", got, s.End)
	}
	if got := strings.Join(r.events, " "); got != "run_start node_start permission_waiting human_move permission_waiting human_move node_end run_end" {
		t.Errorf("got the events %s", got)
	}
}

func TestAQuestionInMidTurnGetsItsAnswer(t *testing.T) {
	r := newLiveRun(t, `echo '{"type":"control_request","request_id":"1","request":{"subtype":"can_use_tool","tool_name":"AskUserQuestion",`+
		`"input":{"questions":[{"question":"Which?","options":[{"label":"red"},{"label":"blue"}]}]}}}'; hear; finish`)
	wait := r.drive()
	q := r.asked("Which?")
	refused(t, r.reply(engine.RequestReply{Allow: true}), "give an answer")
	must(t, r.reply(engine.RequestReply{Answer: "green"}))
	wait()
	heard, err := os.ReadFile(filepath.Join(r.dir, "heard"))
	must(t, err)
	if !q.Question || len(q.Options) != 2 || !strings.Contains(string(heard), `"Which?":"green"`) || !slices.Contains(r.events, "question_waiting") {
		t.Errorf("got %+v and the events %q, and the agent heard %s", q, r.events, heard)
	}
}

func TestAStopVoidsARequestButKeepsWhatIsAlwaysAllowed(t *testing.T) {
	r := newLiveRun(t, "ask 'make lint'; hear; ask 'make deploy'; hear; finish")
	wait := r.drive()
	r.asked("make lint")
	must(t, r.reply(engine.RequestReply{Allow: true, Always: true}))
	void := r.asked("make deploy")
	_, err := r.Interrupt(t.Context())
	must(t, err)
	if s := wait(); len(s.Requests) > 0 {
		t.Errorf("got %+v", s.Requests)
	}
	must(t, os.Remove(filepath.Join(r.dir, "heard")))
	wait = r.drive()
	r.asked("make deploy")
	refused(t, r.reply(engine.RequestReply{Request: void.ID, Allow: true}), "does not wait")
	must(t, r.reply(engine.RequestReply{Note: "no"}))
	wait()
	if got := r.verdicts(); !slices.Equal(got, []string{"allow", "deny no"}) {
		t.Errorf("got %q", got)
	}
}

func TestARequestOutlivesTheDeletionOfItsFolder(t *testing.T) {
	r := newLiveRun(t, "ask 'make deploy'; until [ -e deleted ]; do sleep 0.02; done; ask 'make lint'; hear; hear; finish")
	wait := r.drive()
	first := r.asked("make deploy")
	must(t, os.Rename(r.Dir(), filepath.Join(t.TempDir(), "deleted")))
	must(t, os.WriteFile(filepath.Join(r.dir, "deleted"), nil, 0o644)) // The second request has the driver make the folder again.
	for deadline := time.Now().Add(20 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		journal, _ := os.ReadFile(filepath.Join(r.Dir(), "events.ndjson"))
		if strings.Contains(string(journal), "make lint") {
			break
		}
	}
	must(t, r.reply(engine.RequestReply{Request: first.ID, Allow: true}))
	must(t, r.reply(engine.RequestReply{Allow: true}))
	wait()
	if got := r.verdicts(); !slices.Equal(got, []string{"allow", "allow"}) {
		t.Errorf("got %q", got)
	}
}

func TestARequestEndsWithItsAgent(t *testing.T) {
	r := newLiveRun(t, "ask 'make deploy'; until [ -e leave ]; do sleep 0.02; done")
	wait := r.drive()
	r.asked("make deploy")
	must(t, os.WriteFile(filepath.Join(r.dir, "leave"), nil, 0o644))
	if s := wait(); len(s.Requests) > 0 || !s.Visit(1).Failed() {
		t.Errorf("got %+v and %+v", s.Requests, s.End)
	}
	refused(t, r.reply(engine.RequestReply{Allow: true}), "no request waits")
}

func TestAKillVoidsARequestAndKeepsMessagesAndSpend(t *testing.T) {
	r := newLiveRun(t, "ask 'make deploy'; hear; finish")
	wait := r.drive()
	r.asked("make deploy")
	// To put the journal back as it is now leaves the folder as a kill would.
	journal := filepath.Join(r.Dir(), "events.ndjson")
	atKill, err := os.ReadFile(journal)
	must(t, err)
	_, err = r.Interrupt(t.Context())
	must(t, err)
	wait()
	must(t, os.WriteFile(journal, atKill, 0o644))
	must(t, os.WriteFile(filepath.Join(r.Dir(), "1-a.raw"), []byte(`{"method":"turn/started"}`+"\n"), 0o644))
	must(t, os.WriteFile(filepath.Join(r.Dir(), "1-a.transcript"), []byte(`{"kind":"usage","usage":{"in":70,"usd":0.5}}`+"\n"), 0o644))
	r.Run, err = engine.Open(r.Dir(), "")
	must(t, err)

	refused(t, r.reply(engine.RequestReply{Allow: true}), "is void")
	// The next driver holds the drive lock while it ends what was left running, and only then withdraws the request.
	takingOver, err := store.Folder(r.Dir()).LockDrive()
	must(t, err)
	refused(t, r.reply(engine.RequestReply{Allow: true}), "is void")
	takingOver.Release()
	_, err = r.Say(t.Context(), engine.Message{Text: "use tabs"})
	must(t, err)
	wait = r.drive()
	for s, err := range r.Follow(t.Context()) {
		must(t, err)
		if len(s.Requests) == 1 && s.Requests[0].ID == 2 {
			break
		}
	}
	must(t, r.reply(engine.RequestReply{Allow: true}))
	if s := wait(); s.Usage.InputTokens != 70 || s.Usage.CostUSD != 0.5 || s.Messages[0].DeliveredTo != 1 {
		t.Errorf("got %+v and %+v", s.Usage, s.Messages)
	}
}

// takesMessages has the stand-in say that it reports when it takes up a message, and defines take, which takes up one.
const takesMessages = `echo '{"type":"command_lifecycle","command_uuid":"prompt","state":"started"}'
take() { hear; id=${line##*'"uuid":"'}; printf '{"type":"command_lifecycle","command_uuid":"%s","state":"started"}\n' "${id%%\"*}"; }
`

func TestALiveAgentGetsAMessageInMidTurn(t *testing.T) {
	r := newLiveRun(t, takesMessages+"ask ready; take; finish")
	wait := r.drive()
	r.asked("ready")
	_, err := r.Say(t.Context(), engine.Message{Text: "use tabs"})
	must(t, err)
	s := wait()
	heard, err := os.ReadFile(filepath.Join(r.dir, "heard"))
	must(t, err)
	if s.Messages[0].DeliveredTo != 1 || s.Visit(1).Calls != 1 || strings.Count(string(heard), "use tabs") != 1 {
		t.Errorf("got %+v after %d calls, which heard %s", s.Messages, s.Visit(1).Calls, heard)
	}
}

func TestAMessageThatALiveAgentNeverTakesFollowsItsTurn(t *testing.T) {
	r := newLiveRun(t, takesMessages+`case "$*" in *"--resume s1"*) finish; exit; esac; ask ready; hear; finish`)
	wait := r.drive()
	r.asked("ready")
	_, err := r.Say(t.Context(), engine.Message{Text: "use tabs"})
	must(t, err)
	if s := wait(); s.Messages[0].DeliveredTo != 1 || s.Visit(1).Calls != 2 || s.End.Status != engine.StatusOK {
		t.Errorf("got %+v after %d calls, and %+v", s.Messages, s.Visit(1).Calls, s.End)
	}
}

// BenchmarkSayToALiveAgent times a message from Say until the agent has read it from its stdin.
func BenchmarkSayToALiveAgent(b *testing.B) {
	r := newLiveRun(b, takesMessages+"ask ready; while :; do take; done")
	wait := r.drive()
	r.asked("ready")
	size := func() int64 {
		info, err := os.Stat(filepath.Join(r.dir, "heard"))
		must(b, err)
		return info.Size()
	}
	for b.Loop() {
		before := size()
		_, err := r.Say(b.Context(), engine.Message{Text: "use tabs"})
		must(b, err)
		for size() == before {
			time.Sleep(time.Millisecond)
		}
	}
	_, err := r.Abort(b.Context())
	must(b, err)
	wait()
}
