package acp

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// replay plays an agent from a script, and is the host too. In a script, "<" starts a line that the agent prints
// and ">" one that it expects. "say" and "now" send a message, "stop" ends the context, and "exit" ends the agent.
type replay struct {
	reply    func(context.Context, live.Request) live.Reply // If it is nil, all is allowed.
	messages chan live.Message

	mu        sync.Mutex
	sent      []string
	rows      []transcript.Entry
	asked     []live.Request
	delivered []int
	spent     []machine.Usage
}

func (r *replay) locked(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

func (r *replay) Session(string)                {}
func (r *replay) Messages() <-chan live.Message { return r.messages }
func (r *replay) Spent(u machine.Usage)         { r.spent = append(r.spent, u) }
func (r *replay) Delivered(id int)              { r.delivered = append(r.delivered, id) }

func (r *replay) Ask(ctx context.Context, request live.Request) live.Reply {
	r.locked(func() { r.asked = append(r.asked, request) })
	if r.reply == nil {
		return live.Reply{Allow: true}
	}
	return r.reply(ctx, request)
}

func (r *replay) Record(e transcript.Entry) {
	for i := range r.rows {
		if row := &r.rows[i]; row.ID == e.ID {
			row.Text, row.Output = row.Text+e.Text, row.Output+e.Output
			row.State, row.Summary, row.Diff = cmp.Or(e.State, row.State), cmp.Or(e.Summary, row.Summary), cmp.Or(e.Diff, row.Diff)
			return
		}
	}
	r.rows = append(r.rows, e)
}

// outline gives each row of the transcript in a few words.
func (r *replay) outline() string {
	var rows []string
	for _, e := range r.rows {
		rows = append(rows, oneLine(fmt.Sprint(e.Kind, " ", e.Tool, " ", e.State, " ", e.Text)))
	}
	return strings.Join(rows, "; ")
}

func (r *replay) run(t *testing.T, agent string, turn live.Turn, script []string) live.Outcome {
	t.Helper()
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	defer stop()
	r.messages = make(chan live.Message)
	agentIn, stdin := io.Pipe()
	stdout, agentOut := io.Pipe()
	played := make(chan struct{})
	go func() {
		defer close(played)
		if err := r.play(ctx, script, bufio.NewScanner(agentIn), agentOut, stop); err != nil {
			t.Error(err)
			_ = agentOut.Close()
		}
	}()
	turn.Dir, turn.Prompt, turn.Level = "/project", "work", cmp.Or(turn.Level, live.Ask)
	out := Protocol{Agent: agent}.Converse(ctx, stdin, stdout, turn, r)
	_, _ = stdin.Close(), stdout.Close()
	stop()
	<-played
	return out
}

func (r *replay) play(ctx context.Context, script []string, in *bufio.Scanner, out io.WriteCloser, stop func()) error {
	type rpc struct {
		ID     json.RawMessage
		Method string
		Result json.RawMessage
		Error  struct{ Code int }
	}
	ids, said := map[string]string{}, 0 // ids maps those of the script's requests to those that were sent.
	for _, line := range script {
		verb, text, _ := strings.Cut(line, " ")
		var want, got rpc
		_ = json.Unmarshal([]byte(text), &want)
		switch verb {
		case "<":
			if id, ok := ids[string(want.ID)]; ok && want.Method == "" {
				text = strings.Replace(text, `"id":`+string(want.ID), `"id":`+id, 1)
			}
			_, _ = io.WriteString(out, text+"\n")
		case ">":
			if !in.Scan() {
				return fmt.Errorf("never got %s", text)
			}
			r.sent = append(r.sent, in.Text())
			_ = json.Unmarshal(in.Bytes(), &got)
			if got.Method != want.Method || got.Error != want.Error || words(got.Result) != words(want.Result) {
				return fmt.Errorf("got %s, want %s", in.Text(), text)
			}
			if want.Method != "" && want.ID != nil {
				ids[string(want.ID)] = string(got.ID)
			}
		case "say", "now":
			said++
			select {
			case r.messages <- live.Message{ID: said, Text: text, Now: verb == "now"}:
			case <-ctx.Done():
			}
		case "stop":
			stop()
		case "exit":
			return out.Close()
		}
	}
	return nil
}

// words returns JSON with its keys in order.
func words(raw json.RawMessage) string {
	var value any
	_ = json.Unmarshal(raw, &value)
	return fmt.Sprint(value)
}

// recording returns the lines of a real agent's transcript.
func recording(t *testing.T, name string) []string {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")
}
