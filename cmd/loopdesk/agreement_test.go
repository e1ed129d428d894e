package main

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/dashboard"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/viewer"
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui"
)

func TestAllFrontEndsAgreeOnEveryStateOfARun(t *testing.T) {
	d, runs := newDesk(t), map[string]*engine.Run{}
	for id, state := range runStates() {
		runs[id] = d.startInState(id, state)
	}
	web, err := viewer.Start(d.path(engine.DefaultRunsDir), 0)
	d.must(err)
	defer web.Close()
	listed := decodeJSON[[]listedRun](d, d.output("runs", "--json"))
	allNeeds := decodeJSON[[]engine.Need](d, d.output("needs", "--json"))
	if !slices.IsSortedFunc(allNeeds, func(a, b engine.Need) int { return a.Since.Compare(b.Since) }) {
		t.Errorf("the needs are not listed oldest first: %v", allNeeds)
	}
	table, ide := d.output("runs"), d.runsTab(slices.Collect(maps.Keys(runs)))

	for id, want := range runStates() {
		t.Run(id, func(t *testing.T) {
			d := desk{t, d.dir}
			s, err := runs[id].Snapshot()
			d.must(err)
			c := s.Condition()
			if c.Label != want.label || c.Tone != want.tone || c.Reason == "" {
				t.Fatalf("the engine says %+v, want %s, %s and a reason", c, want.label, want.tone)
			}
			row := listed[slices.IndexFunc(listed, func(l listedRun) bool { return l.ID == id })]
			shown := decodeJSON[struct{ Condition engine.Condition }](d, d.output("show", "--run", id)).Condition
			page := decodeJSON[viewedRun](d, d.get(web.URL("")+"api/runs/"+id))
			for frontEnd, got := range map[string][2]string{"runs": {row.Status, row.Reason}, "show": {shown.Label, shown.Reason}, "viewer": {page.State, page.Reason}} {
				if got != [2]string{c.Label, c.Reason} {
					t.Errorf("%s says %q, and the engine %q, %q", frontEnd, got, c.Label, c.Reason)
				}
			}
			if row.NeedsPerson != (c.Tone == engine.ToneWaiting) {
				t.Errorf("needs_person is %t for the tone %s", row.NeedsPerson, c.Tone)
			}
			d.matches("the table of runs", table, `(?m)^`+id+` +`+id+` +(◆ )?`+c.Label+` `)
			d.matches("the IDE", ide, c.Mark+` `+c.Label+` +(▸ )?`+id+` `)

			needs := decodeJSON[[]engine.Need](d, d.output("needs", id, "--json"))
			d.checkNeeds(want, needs, page.Needs, slices.DeleteFunc(slices.Clone(allNeeds), func(n engine.Need) bool { return n.Run != id && !strings.HasPrefix(n.Run, id+".") }))
			d.checkTerminalOutput(runs[id], s, needs)
		})
	}
}

type viewedRun struct {
	State, Reason string
	Needs         []engine.Need
}

// checkNeeds holds a run's needs to what is wanted, and the other lists to them.
func (d desk) checkNeeds(want runState, needs []engine.Need, others ...[]engine.Need) {
	switch {
	case want.need == "" && len(needs) == 0:
	case len(needs) != 1 || needs[0].Kind != want.need || !strings.Contains(needs[0].Text, want.text) || len(needs[0].Choices) == 0:
		d.Errorf("the needs are %+v, want one of the kind %q with %q and a choice", needs, want.need, want.text)
	}
	for _, other := range others {
		if !slices.EqualFunc(needs, other, func(a, b engine.Need) bool { return a.ID == b.ID && len(a.Choices) == len(b.Choices) }) {
			d.Errorf("one list of needs is %+v, and another %+v", needs, other)
		}
	}
}

// checkTerminalOutput wants the reason and each command in the stream, and the reason of a wait on the dashboard.
func (d desk) checkTerminalOutput(r *engine.Run, s engine.Snapshot, needs []engine.Need) {
	c, printed := s.Condition(), d.output("logs", s.ID)
	reason := regexp.QuoteMeta(strings.TrimSuffix(c.Reason, "plan.md")) // A need names a file by its whole path.
	if s.End != nil || s.Interrupted() {
		d.matches("the stream", printed, "■ "+c.Label+" after")
	}
	if c.Tone != engine.ToneGood && c.Tone != engine.ToneWorking {
		d.matches("the stream", printed, reason)
	}
	for _, n := range needs {
		for _, choice := range n.Choices {
			d.matches("the stream", printed, regexp.QuoteMeta(choice.Command))
		}
	}
	if s.Phase().Waits() || s.Phase() == engine.Consulting || c.Tone == engine.ToneWaiting {
		drawn, board := make(chan struct{}), &dashboard.Dashboard{Run: r}
		out := &firstFrame{drawn: drawn}
		_, err := board.Show(d.Context(), out, stream.FromStart(io.Discard, r, ""), drawn)
		d.must(err)
		d.matches("the dashboard", out.text, c.Mark+" "+reason)
	}
}

// firstFrame keeps the first thing that is written to it, and then closes drawn.
type firstFrame struct {
	text  string
	drawn chan struct{}
}

func (f *firstFrame) Write(p []byte) (int, error) {
	if f.text == "" {
		f.text = string(p)
		close(f.drawn)
	}
	return len(p), nil
}

// runsTab returns the IDE's screen once its Runs tab lists the runs with those ids.
func (d desk) runsTab(ids []string) string {
	d.Setenv("XDG_CONFIG_HOME", d.path("config"))
	screen := &recordedScreen{SimulationScreen: tcell.NewSimulationScreen("UTF-8")}
	ctx, quit := context.WithCancel(d.Context())
	left := make(chan error)
	go func() { left <- ui.Run(ctx, ui.Options{Path: d.path("ok.loop.yaml"), WorkDir: d.dir, Screen: screen}) }()
	d.waitUntil("the IDE", func() bool { return strings.Contains(screen.frame(), "need you") })
	d.must(screen.PostEvent(tcell.NewEventKey(tcell.KeyRune, '6', tcell.ModAlt)))
	for _, id := range ids {
		row := regexp.MustCompile(` ` + id + ` [^\n]{0,80} [ab] +\d+[sm]`)
		d.waitUntil("the Runs tab to list "+id, func() bool { return row.MatchString(screen.frame()) })
	}
	frame := screen.frame()
	quit()
	d.must(<-left)
	return frame
}

// recordedScreen keeps the text of its latest frame, for another goroutine to read.
type recordedScreen struct {
	tcell.SimulationScreen
	mu   sync.Mutex
	text string
}

func (s *recordedScreen) Init() error {
	err := s.SimulationScreen.Init()
	s.SetSize(160, 120)
	return err
}

func (s *recordedScreen) Show() {
	s.SimulationScreen.Show()
	var text strings.Builder
	cells, _, _ := s.GetContents()
	for _, cell := range cells {
		text.WriteString(string(cell.Runes))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text = text.String()
}

func (s *recordedScreen) frame() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text
}

// output returns what a command of loopdesk prints. It must succeed.
func (d desk) output(args ...string) string {
	d.Helper()
	cmd, out := d.command("loopdesk", args...)
	if err := cmd.Run(); err != nil {
		d.Fatalf("loopdesk %s: %v\n%s", args, err, out)
	}
	return out.String()
}

func (d desk) get(url string) string {
	response, err := http.Get(url)
	d.must(err)
	defer func() { d.must(response.Body.Close()) }()
	body, err := io.ReadAll(response.Body)
	d.must(err)
	return string(body)
}

func (d desk) matches(what, text, pattern string) {
	d.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		d.Errorf("%s has no %q:\n%s", what, pattern, text)
	}
}

func decodeJSON[T any](d desk, text string) (value T) {
	d.Helper()
	d.must(json.Unmarshal([]byte(text), &value))
	return value
}
