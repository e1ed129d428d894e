package ui

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine"
)

// user sits at the real IDE on a simulated screen. Its methods wait for what they want to see.
type user struct {
	t      testing.TB
	dir    string
	screen *watched
	ended  chan struct{}
}

// watched is a simulated screen that keeps a copy of its last frame.
type watched struct {
	tcell.SimulationScreen
	width, height int

	mu         sync.Mutex
	text       string
	underlined string
	frames     int
	title      string
	bells      int
	onFrame    func(text string, shown time.Time)
}

func newWatched(width, height int) *watched {
	return &watched{SimulationScreen: tcell.NewSimulationScreen("UTF-8"), width: width, height: height}
}

func (w *watched) Init() error {
	err := w.SimulationScreen.Init()
	w.SetSize(w.width, w.height)
	return err
}

func (w *watched) Show() {
	w.SimulationScreen.Show()
	shown := time.Now()
	var text, underlined strings.Builder
	width, height := w.Size()
	for y := range height {
		for x := 0; x < width; {
			cell, style, cells := w.Get(x, y)
			text.WriteString(cell)
			if style.GetUnderlineStyle() != tcell.UnderlineStyleNone {
				underlined.WriteString(cell)
			}
			x += max(cells, 1)
		}
		text.WriteByte('\n')
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.text, w.underlined, w.frames = text.String(), underlined.String(), w.frames+1
	if w.onFrame != nil {
		w.onFrame(w.text, shown)
	}
}

func (w *watched) SetTitle(title string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.title = title
}

func (w *watched) Beep() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.bells++
	return nil
}

func (w *watched) frame() (text, underlined string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.text, w.underlined
}

// folder makes a folder with those files.
func folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(text), 0o700))
	}
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// sitDown opens the IDE on a folder at 160×48, until the test ends.
func sitDown(t testing.TB, dir string) *user { return sitDownWith(t, Options{Path: dir}, 160, 48) }

func sitDownWith(t testing.TB, opts Options, width, height int) *user {
	t.Helper()
	u := &user{t: t, dir: opts.Path, ended: make(chan struct{})}
	u.screen = newWatched(width, height)
	opts.Screen = u.screen
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer close(u.ended)
		if err := Run(ctx, opts); err != nil && !strings.Contains(err.Error(), "unsaved text") {
			t.Error(err)
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-u.ended
	})
	return u.sees("loopdesk")
}

// until waits for a condition, and shows the screen if it never holds.
func (u *user) until(what string, holds func() bool) *user {
	u.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			text, _ := u.screen.frame()
			u.t.Fatalf("gave up waiting for %s:\n%s", what, text)
		}
	}
	return u
}

func (u *user) shows(want string) bool {
	text, _ := u.screen.frame()
	return strings.Contains(text, want)
}

func (u *user) sees(wants ...string) *user {
	u.t.Helper()
	for _, want := range wants {
		u.until(want, func() bool { return u.shows(want) })
	}
	return u
}

func (u *user) seesNo(gone string) *user {
	u.t.Helper()
	return u.until(gone+" to go", func() bool { return !u.shows(gone) })
}

func (u *user) seesUnderlined(want string) *user {
	u.t.Helper()
	return u.until("an underline on "+want, func() bool {
		_, underlined := u.screen.frame()
		return underlined == want
	})
}

func (u *user) send(event tcell.Event) {
	u.t.Helper()
	u.until("room for a key", func() bool { return u.screen.PostEvent(event) == nil })
}

// presses takes keys as the table of actions spells them.
func (u *user) presses(names ...string) *user {
	u.t.Helper()
	for _, name := range names {
		u.send(keyNamed(name, tcell.ModNone))
	}
	return u
}

func keyNamed(name string, held tcell.ModMask) *tcell.EventKey {
	for key, known := range tcell.KeyNames {
		if known == name {
			return tcell.NewEventKey(key, 0, held)
		}
	}
	for prefix, mod := range map[string]tcell.ModMask{"Ctrl-": tcell.ModCtrl, "Alt-": tcell.ModAlt, "Shift-": tcell.ModShift} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return keyNamed(rest, held|mod)
		}
	}
	return tcell.NewEventKey(tcell.KeyRune, []rune(name)[0], held)
}

func (u *user) types(text string) *user {
	u.t.Helper()
	for _, r := range text {
		u.send(tcell.NewEventKey(tcell.KeyRune, r, tcell.ModNone))
	}
	return u
}

// chooses runs an action from the palette.
func (u *user) chooses(action string) *user {
	u.t.Helper()
	return u.presses("Ctrl-P").types(action).presses("Enter")
}

// placeOf returns the cell at which a text first stands on the screen, or -1, -1.
func (u *user) placeOf(text string) (x, y int) {
	frame, _ := u.screen.frame()
	before, _, found := strings.Cut(frame, text)
	if !found {
		return -1, -1
	}
	return len([]rune(before[strings.LastIndexByte(before, '\n')+1:])), strings.Count(before, "\n")
}

// clicks on the first cell of a text on the screen.
func (u *user) clicks(text string) *user {
	u.t.Helper()
	x, y := u.sees(text).placeOf(text)
	u.send(tcell.NewEventMouse(x, y, tcell.Button1, tcell.ModNone))
	u.send(tcell.NewEventMouse(x, y, tcell.ButtonNone, tcell.ModNone))
	return u
}

// latestRun opens the folder's newest run as another process would.
func (u *user) latestRun() (*engine.Run, engine.Snapshot) {
	u.t.Helper()
	runs, err := engine.List(filepath.Join(u.dir, engine.DefaultRunsDir))
	must(u.t, err)
	r, err := engine.Open(runs[0].Dir, "")
	must(u.t, err)
	s, err := r.Snapshot()
	must(u.t, err)
	return r, s
}

func (u *user) seesRunEnd(want engine.Status) engine.Snapshot {
	u.t.Helper()
	var s engine.Snapshot
	u.until("the run's end", func() bool {
		_, s = u.latestRun()
		return s.End != nil
	})
	if s.End.Status != want {
		u.t.Fatalf("the run ended %+v, want %s", s.End, want)
	}
	return s
}
