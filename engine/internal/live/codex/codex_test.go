package codex

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// host keeps what the protocol reports. It calls onTool when a tool starts.
type host struct {
	messages chan live.Message
	onTool   func()
	replies  []live.Reply // A request for which none is left waits until it is withdrawn.

	mu        sync.Mutex
	rows      []transcript.Entry
	asked     []live.Request
	spent     []int64
	delivered []int
}

func saying(messages ...live.Message) *host {
	h := &host{messages: make(chan live.Message, len(messages))}
	h.onTool = sync.OnceFunc(func() {
		for _, m := range messages {
			h.messages <- m
		}
	})
	return h
}

func (h *host) Messages() <-chan live.Message { return h.messages }
func (h *host) Delivered(id int)              { h.delivered = append(h.delivered, id) }
func (h *host) Session(string)                {}
func (h *host) Spent(u machine.Usage)         { h.spent = append(h.spent, u.Tokens()) }

func (h *host) Ask(ctx context.Context, r live.Request) live.Reply {
	h.mu.Lock()
	n := len(h.asked)
	h.asked = append(h.asked, r)
	h.mu.Unlock()
	if n < len(h.replies) {
		return h.replies[n]
	}
	<-ctx.Done()
	return live.Reply{}
}

func (h *host) Record(e transcript.Entry) {
	if e.State == transcript.Running && h.onTool != nil {
		h.onTool()
	}
	i := slices.IndexFunc(h.rows, func(r transcript.Entry) bool { return e.ID != "" && r.ID == e.ID })
	if i < 0 {
		h.rows = append(h.rows, e)
		return
	}
	h.rows[i].Text += e.Text
	h.rows[i].Output += e.Output
	if e.State != "" {
		h.rows[i].State = e.State
	}
}

func (h *host) shown() string {
	var lines []string
	for _, r := range h.rows {
		lines = append(lines, strings.Join(strings.Fields(strings.Join([]string{string(r.Kind), r.Parent, string(r.State), r.Summary, r.Text, r.Output}, " ")), " "))
	}
	return strings.Join(lines, "|")
}

// play acts as Codex. It prints each "<" line of the script, and at each ">" line expects a message with that id, method and result.
func play(ctx context.Context, t *testing.T, script string, turn live.Turn, h *host) (out live.Outcome, sent string) {
	t.Helper()
	fromUs, stdin := io.Pipe()
	stdout, toUs := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { _ = toUs.Close() }()
		input := bufio.NewScanner(fromUs)
		for line := range strings.Lines(script) {
			if line[0] == '<' {
				_, _ = io.WriteString(toUs, line[2:])
				continue
			}
			var got, want envelope
			if !input.Scan() || json.Unmarshal(input.Bytes(), &got) != nil || json.Unmarshal([]byte(line[2:]), &want) != nil ||
				string(got.ID) != string(want.ID) || got.Method != want.Method || string(got.Result) != string(want.Result) {
				t.Errorf("sent %q, want %s", input.Text(), line)
				return
			}
			sent += input.Text() + "\n"
		}
	}()
	turn.Dir = "/project"
	out = Protocol{}.Converse(ctx, stdin, stdout, turn, h)
	_, _ = stdin.Close(), stdout.Close()
	<-done
	return out, sent
}

func recording(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func contains(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%q lacks %q", got, want)
	}
}

const (
	greeting = `> {"id":1,"method":"initialize"}
< {"id":1,"result":{}}
> {"method":"initialized"}
`
	opening = greeting + `> {"id":2,"method":"thread/start"}
< {"id":2,"result":{"thread":{"id":"T"}}}
> {"id":3,"method":"turn/start"}
< {"id":3,"result":{"turn":{"id":"1"}}}
< {"method":"item/started","params":{"threadId":"T","item":{"type":"userMessage"}}}
`
	command = `< {"method":"item/started","params":{"threadId":"T","item":{"type":"commandExecution","id":"c","command":"make"}}}
`
	approval = `< {"id":0,"method":"item/commandExecution/requestApproval","params":{"itemId":"c","command":"make"}}
`
)

func ended(turn, status string) string {
	return `< {"method":"turn/completed","params":{"threadId":"T","turn":{"id":"` + turn + `","status":"` + status + `"}}}` + "\n"
}

func TestApprovals(t *testing.T) {
	h := &host{replies: []live.Reply{{Allow: true}, {}, {Allow: true}}}
	out, _ := play(t.Context(), t, recording(t, "approval"), live.Turn{Level: live.Ask}, h)
	equal(t, out.Answer+out.Failure, "done")
	equal(t, out.Usage, machine.Usage{InputTokens: 4400, OutputTokens: 80, CostUnknown: true})
	equal(t, slices.Equal(h.spent, []int64{1120, 2240, 3360, 4480}), true)
	equal(t, h.shown(), "tool ok touch a.txt|tool denied touch b.txt|tool ok c.txt|text done")
	equal(t, h.asked[0].Text, "touch a.txt")
	equal(t, h.asked[2].Paths[0], "/project/c.txt")
	equal(t, h.asked[2].Diff, "--- /dev/null\n+++ b/c.txt\n@@ -0,0 +1 @@\n+hi\n")
}

func TestResumeCountsOnlyNewTokens(t *testing.T) {
	h, session := &host{}, machine.Session{ID: "01a2b42e-f27f-7800-8352-4450acfcfba1", Total: machine.Usage{InputTokens: 2200, OutputTokens: 40}}
	out, _ := play(t.Context(), t, recording(t, "resume"), live.Turn{Session: session}, h)
	equal(t, slices.Equal(h.spent, []int64{1120}), true)
	equal(t, out.Session.Total, machine.Usage{InputTokens: 3300, OutputTokens: 60})
}

func TestLostSession(t *testing.T) {
	out, _ := play(t.Context(), t, greeting+`> {"id":2,"method":"thread/resume"}
< {"id":2,"error":{"message":"no rollout found for thread id x"}}
`, live.Turn{Session: machine.Session{ID: "x"}}, &host{})
	equal(t, out.SessionLost, true)
}

func TestLimit(t *testing.T) {
	out, _ := play(t.Context(), t, recording(t, "limit"), live.Turn{}, &host{})
	equal(t, out.Limited, true)
	contains(t, out.Failure, "try again at 11:08 PM")
}

func TestSteer(t *testing.T) {
	h := saying(live.Message{ID: 7, Text: "left"})
	out, _ := play(t.Context(), t, recording(t, "steer"), live.Turn{}, h)
	equal(t, out.Answer+out.Failure, "steered")
	equal(t, slices.Equal(h.delivered, []int{7}), true)
	contains(t, h.shown(), "tick 2 tick 3 tick 4 [printed before the above:] tick 1")
}

func TestLateMessageBeginsATurn(t *testing.T) {
	h := saying(live.Message{ID: 7, Text: "left"})
	out, _ := play(t.Context(), t, opening+command+`> {"id":4,"method":"turn/steer"}
< {"id":4,"error":{"message":"no active turn to steer"}}
`+ended("1", "completed")+`> {"id":5,"method":"turn/start"}
< {"id":5,"result":{"turn":{"id":"2"}}}
`+ended("2", "completed"), live.Turn{}, h)
	equal(t, out.Failure, "")
	equal(t, slices.Equal(h.delivered, []int{7}), true)
}

func TestUrgentMessageResendsTheDroppedOne(t *testing.T) {
	h := saying(live.Message{ID: 1, Text: "left"}, live.Message{ID: 2, Text: "stop", Now: true})
	out, sent := play(t.Context(), t, opening+command+approval+`> {"id":4,"method":"turn/steer"}
> {"id":5,"method":"turn/interrupt"}
< {"id":5,"result":{}}
> {"id":6,"method":"thread/backgroundTerminals/clean"}
`+ended("1", "interrupted")+`< {"id":6,"result":{}}
> {"id":7,"method":"turn/start"}
< {"id":7,"result":{"turn":{"id":"2"}}}
`+ended("2", "completed"), live.Turn{}, h)
	equal(t, out.Failure, "")
	contains(t, sent, `[{"text":"left","type":"text"},{"text":"stop","type":"text"}]`)
	equal(t, slices.Equal(h.delivered, []int{1, 2}), true)
	equal(t, h.shown(), "tool stopped make")
}

func TestCancelEndsTheCommand(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	h := &host{onTool: cancel}
	out, _ := play(ctx, t, recording(t, "interrupt-clean"), live.Turn{}, h)
	equal(t, out.Failure, stoppedText)
	equal(t, out.Usage.Tokens(), 1120)
	equal(t, h.rows[0].State, transcript.Stopped)
}

func TestCancelLeavesAProgramThatHangs(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	stdout, stdin := io.Pipe()
	defer func() { _ = stdin.Close() }()
	equal(t, Protocol{}.Converse(ctx, io.Discard, stdout, live.Turn{}, &host{}).Failure, stoppedText)
}

func TestNoteAndQuestion(t *testing.T) {
	h := &host{replies: []live.Reply{{Text: "use just"}, {Allow: true, Text: "SQLite"}}}
	out, sent := play(t.Context(), t, opening+command+approval+`> {"id":4,"method":"turn/steer"}
> {"id":0,"result":{"decision":"decline"}}
< {"method":"item/started","params":{"threadId":"T","item":{"type":"userMessage","clientId":"loopdesk-1"}}}
< {"id":1,"method":"item/tool/requestUserInput","params":{"questions":[{"id":"db","question":"Which?","options":[{"label":"SQLite"}]}]}}
> {"id":1,"result":{"answers":{"db":{"answers":["SQLite"]}}}}
`+ended("1", "completed"), live.Turn{Level: live.Ask}, h)
	equal(t, out.Failure, "")
	contains(t, sent, "use just")
	equal(t, h.asked[1].Options[0], "SQLite")
	equal(t, len(h.delivered), 0)
}

func TestRowsAndRefusals(t *testing.T) {
	h := &host{}
	out, sent := play(t.Context(), t, opening+`< junk
< {"id":0,"method":"new/thing","params":{}}
> {"id":0}
< {"id":1,"method":"item/fileChange/requestApproval","params":{"itemId":"unseen"}}
> {"id":1}
< {"method":"item/completed","params":{"threadId":"T","item":{"type":"reasoning","id":"r","summary":["hm"]}}}
< {"method":"turn/plan/updated","params":{"threadId":"T","plan":[{"step":"a","status":"completed"},{"step":"b"}]}}
< {"method":"item/completed","params":{"threadId":"T","item":{"type":"collabAgentToolCall","id":"s","receiverThreadIds":["U"]}}}
< {"method":"item/completed","params":{"threadId":"U","item":{"type":"agentMessage","id":"m","text":"inner"}}}
< {"method":"turn/completed","params":{"threadId":"U","turn":{"id":"9","status":"failed"}}}
< {"method":"item/completed","params":{"threadId":"T","item":{"type":"commandExecution","id":"c","command":"make","exitCode":2}}}
`+ended("1", "completed"), live.Turn{}, h)
	equal(t, out.Answer+out.Failure, "")
	equal(t, out.Usage.Incomplete, true)
	equal(t, strings.Count(sent, `"error"`), 2)
	contains(t, h.shown(), "notice junk|")
	contains(t, h.shown(), "thought hm|plan - [x] a - [ ] b|tool ok|text s inner|tool failed make [exit status 2]")
}

func TestBrokenPrograms(t *testing.T) {
	for want, rest := range map[string]string{
		endedText:            command + approval,
		"more than 64 MB":    "< " + strings.Repeat("x", 70<<20) + "\n",
		"broke the protocol": `< {"id":null,"error":{"message":"parse error"}}` + "\n",
	} {
		out, _ := play(t.Context(), t, opening+rest, live.Turn{}, &host{})
		contains(t, out.Failure, want)
		equal(t, out.Usage.Incomplete, true)
	}
}

func TestLevels(t *testing.T) {
	for want, turn := range map[string]live.Turn{
		`["read-only","never",["/p"]]`:                {Level: live.Read},
		`["workspace-write","never",["/r"]]`:          {Level: live.Read, Writes: true},
		`["workspace-write","untrusted",["/p","/r"]]`: {Level: live.Ask},
		`["workspace-write","never",["/p","/r"]]`:     {Level: live.Edit},
		`["danger-full-access","never",["/p"]]`:       {Level: live.Full},
	} {
		turn.Dir, turn.RunDir = "/p", "/r"
		s := threadSettings(turn)
		got, _ := json.Marshal([]any{s["sandbox"], s["approvalPolicy"], s["runtimeWorkspaceRoots"]})
		equal(t, string(got), want)
	}
}
