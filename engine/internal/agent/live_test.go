package agent

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// supervisor is a person who says what is in says, and replies with reply.
type supervisor struct {
	says  chan live.Message
	reply func(context.Context, live.Request) live.Reply

	mu   sync.Mutex
	seen []string
}

func (s *supervisor) note(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen = append(s.seen, text)
}

func (s *supervisor) Messages() <-chan live.Message { return s.says }
func (s *supervisor) Delivered(id int)              { s.note(fmt.Sprint("delivered ", id)) }
func (s *supervisor) Ask(ctx context.Context, r live.Request) live.Reply {
	s.note(string(r.Action))
	return s.reply(ctx, r)
}

// liveScript has `hear` read one line of stdin, and `play NAME` take the program's part in a transcript, with the uuids that it is sent.
const liveScript = `#!/bin/sh
echo "$*" >>args
hear() { IFS= read -r heard || exit 9; printf '%%s\n' "$heard" >>stdin; }
uuid() { printf '%%s' "$1" | sed -n 's/.*"uuid":"\([^"]*\)".*/\1/p'; }
play() {
	while IFS= read -r line <&3; do
		case $line in
		'>'*) hear; old=$(uuid "$line"); [ -z "$old" ] || swaps="$swaps s/$old/$(uuid "$heard")/g;" ;;
		'<'*) printf '%%s\n' "${line#< }" | sed "$swaps" ;;
		esac
	done 3<%q/live-$1.txt
	cat >>stdin
}
begin() { echo '{"type":"system","subtype":"init","session_id":"s1"}'; }
end() { echo '{"type":"result","subtype":"success","result":"'$1'"}'; }
ask() { echo '{"type":"control_request","request_id":"r1","request":{"subtype":"can_use_tool","tool_name":"Bash","input":{"command":"rm x"}}}'; }
%s
`

func liveStandIn(t *testing.T, program, declaration, script string, says ...live.Message) (Call, *supervisor) {
	t.Helper()
	c := standIn(t, program, declaration, "")
	testdata, err := filepath.Abs("testdata")
	must(t, err)
	must(t, os.WriteFile(c.Agent.Bin, fmt.Appendf(nil, liveScript, testdata, script), 0o700))
	person := &supervisor{says: make(chan live.Message, len(says))}
	for _, m := range says {
		person.says <- m
	}
	c.Live, c.Person, c.Spec.Timeout = true, person, 30*time.Second
	return c, person
}

func TestUsesLive(t *testing.T) {
	// The letters are the answers for a silent driver, a driver that wants it, and a node that may ask.
	for declaration, want := range map[string]string{
		"bin: claude":                                    "nyy",
		"bin: claude, args: [--bare]":                    "nyy",
		"bin: claude, live: false":                       "nny",
		"bin: claude, live: true":                        "yyy",
		"bin: claude, output_parser: text":               "nny",
		"bin: claude, new_session_args: ['{{prompt}}']":  "nnn",
		"bin: codex":                                     "nyy",
		"bin: codex, args: [--ephemeral]":                "nny",
		"bin: opencode":                                  "nny",
		"bin: gemini":                                    "nny",
		"bin: gemini, live: true":                        "yyy",
		"bin: mine, protocol: acp":                       "yyy",
		"bin: mine, new_session_args: ['-{{prompt}}-x']": "nnn",
	} {
		l, found := loop.Parse("a.loop.yaml", []byte("name: a\nentry: a\nagents: {it: {"+declaration+"}}\nnodes: {a: {type: stop}}\n"), loop.Options{})
		if l == nil {
			t.Fatal(found)
		}
		a, letter := l.Agents["it"], map[bool]string{true: "y", false: "n"}
		if got := letter[UsesLive(a, &loop.Node{}, false)] + letter[UsesLive(a, &loop.Node{}, true)] + letter[UsesLive(a, &loop.Node{CanAsk: true}, false)]; got != want {
			t.Errorf("%s: got %s, want %s", declaration, got, want)
		}
	}
}

func TestAskIsReadInAOneWayCall(t *testing.T) {
	for name, cli := range adapters() {
		ask, read := Call{Agent: &loop.Agent{}, Permissions: "ask"}, Call{Agent: &loop.Agent{}, Permissions: "read"}
		if fmt.Sprint(cli.args(ask), opencodeEnv(ask)) != fmt.Sprint(cli.args(read), opencodeEnv(read)) {
			t.Errorf("%s is launched with %q", name, cli.args(ask))
		}
	}
}

func TestLiveClaudeMessages(t *testing.T) {
	c, person := liveStandIn(t, "claude", "", "play claude-steer-in-tool", live.Message{ID: 4, Text: "use Postgres"})
	wants(t, outcome(t, c)+fmt.Sprint(person.seen), `exit=0 answer="OK" tokens=2300+40 cost=0.00250 unknown=false`, "» use Postgres\nOK", "[delivered 4]", "--input-format stream-json")

	c, person = liveStandIn(t, "claude", "", "play claude-steer-in-reply", live.Message{ID: 1, Text: "a"}, live.Message{ID: 2, Text: "b"})
	wants(t, outcome(t, c)+fmt.Sprint(person.seen), `exit=0 answer="second" tokens=2300+40 cost=0.00250`, "[delivered 1 delivered 2]")

	// This program sends no lifecycle events.
	c, person = liveStandIn(t, "claude", "", `hear; begin; hear; echo '{"type":"result","subtype":"error_during_execution","is_error":true}'; hear; begin; end two`,
		live.Message{ID: 3, Text: "stop", Now: true})
	wants(t, outcome(t, c)+fmt.Sprint(person.seen)+file(c, "stdin"), `exit=0 answer="two"`, "[delivered 3]", `"subtype":"interrupt"`, `"content":"stop"`)
}

func TestLiveClaudeRequests(t *testing.T) {
	allowCommands := func(_ context.Context, r live.Request) live.Reply {
		return live.Reply{Allow: r.Action != live.EditFiles, Text: strings.Join(r.Options[min(len(r.Options), 1):], "")}
	}
	c, person := liveStandIn(t, "claude", "", "play claude-permission")
	c.Permissions, person.reply = "ask", allowCommands
	wants(t, outcome(t, c)+fmt.Sprint(person.seen)+file(c, "stdin"), "exit=0", "warnings=[]", "[execute edit execute]", "--permission-mode default",
		`"response":{"behavior":"allow","updatedInput":{"command":"touch a.txt"}}`, `"behavior":"deny"`)

	c, person = liveStandIn(t, "claude", "", "play claude-permission")
	wants(t, outcome(t, c), "exit=0", "denied the use of Bash, Write;")
	if len(person.seen) > 0 || strings.Contains(file(c, "stdin"), `"allow"`) {
		t.Errorf("at edit, the person saw %q and the agent got %s", person.seen, file(c, "stdin"))
	}

	c, person = liveStandIn(t, "claude", "", "play claude-ask-user-question")
	c.CanAsk, person.reply = true, allowCommands
	wants(t, outcome(t, c)+file(c, "stdin"), "exit=0", `"answers":{"Which database?":"SQLite"}`)

	c, _ = liveStandIn(t, "claude", "", "play claude-ask-user-question")
	wants(t, outcome(t, c)+file(c, "stdin"), "exit=0", "Nobody is here to answer")
}

func TestLiveClocksStandStillForAPerson(t *testing.T) {
	c, person := liveStandIn(t, "claude", "", "hear; begin; ask; hear; end ok")
	c.Permissions, c.Spec.Timeout, c.IdleTimeout = "ask", time.Second, time.Second
	person.reply = func(context.Context, live.Request) live.Reply {
		time.Sleep(1500 * time.Millisecond)
		return live.Reply{Allow: true}
	}
	wants(t, outcome(t, c), `exit=0 answer="ok"`)
}

func TestLiveAgentsThatGoWrong(t *testing.T) {
	for script, want := range map[string][]string{
		"exit 3":                         {"exit=3"},
		"hear; begin":                    {"exit=1", "without finishing its turn"},
		"hear; begin; ask; sleep 0.2":    {"exit=1", "Withdrawn"},
		"hear; begin; end ok; sleep 600": {`exit=0 answer="ok"`},
		"hear; echo junk; end ok":        {"exit=0", "log=junk"},
		`hear; head -c 70000000 /dev/zero | tr '\0' x; echo; end ok`:                                         {`exit=0 answer="ok"`},
		`hear; head -c 140000000 /dev/zero; sleep 600`:                                                       {"exit=1", "token too long"},
		`hear; echo '{"type":"control_request","request_id":"r","request":{"subtype":"new"}}'; hear; end ok`: {"exit=0", `"subtype":"error"`, `know the request "new"`},
	} {
		c, person := liveStandIn(t, "claude", "", script)
		c.Permissions, c.Grace = "ask", 100*time.Millisecond
		person.reply = func(ctx context.Context, _ live.Request) live.Reply {
			<-ctx.Done()
			return live.Reply{Allow: true}
		}
		wants(t, outcome(t, c)+file(c, "stdin"), want...)
	}
}

func TestLiveAgentThatNeverReadsTimesOut(t *testing.T) {
	c, _ := liveStandIn(t, "claude", "", "sleep 600")
	c.Prompt, c.IdleTimeout = strings.Repeat("x", 1<<20), 50*time.Millisecond
	wants(t, outcome(t, c), "exit=124")
}

func TestLiveInterruptLeavesNoTool(t *testing.T) {
	c, _ := liveStandIn(t, "claude", "", "hear; sleep 600 & echo $! >tool; begin; hear; wait")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	c.OnSession = func(machine.Session) { cancel() }
	r, err := Run(ctx, c)
	must(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(file(c, "tool")))
	must(t, err)
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if gone := errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) || strings.Contains(string(stat), ") Z "); !gone || !r.Cancelled || r.Session.ID != "s1" {
		t.Errorf("the tool is gone: %v; the result is %+v", gone, r)
	}
	wants(t, file(c, "stdin"), `"cancel_queued":true`)
}

func TestLevelsAllowEdits(t *testing.T) {
	dir := t.TempDir()
	must(t, os.Mkdir(dir+"/run", 0o700))
	must(t, os.Symlink(dir, dir+"/run/out"))
	must(t, os.Symlink(dir+"/missing", dir+"/run/dangling"))
	for paths, want := range map[string]string{
		"run/docs/plan.md":          "read ask edit",
		dir + "/run/docs/plan.md":   "read ask edit",
		"run/other.md":              "read edit",
		"run/docs/plan.md main.go":  "edit",
		"run/../main.go":            "edit",
		"run/out/main.go":           "edit",
		"run/dangling":              "edit",
		"run/missing/../../main.go": "edit",
		"":                          "edit",
	} {
		var got []string
		for _, level := range []string{"read", "ask", "edit"} {
			h := &liveHost{call: Call{Permissions: level, RunDir: dir + "/run", Writes: true, Document: "docs/plan.md"}}
			h.call.Spec.Dir = dir
			if h.allows(live.Request{Action: live.EditFiles, Paths: strings.Fields(paths)}) {
				got = append(got, level)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q is allowed at %q, want %s", paths, got, want)
		}
	}
}

func TestEveryBuiltInAgentCanBeLive(t *testing.T) {
	for name := range adapters() {
		if _, err := liveLauncherFor(Call{Agent: &loop.Agent{Name: name, Bin: name}}); err != nil {
			t.Error(err)
		}
	}
}
