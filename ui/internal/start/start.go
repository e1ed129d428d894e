// Package start implements the start screen. It lists the runs that wait for the user and the loops in the folder, and
// offers the tour and ways to create a loop.
package start

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// These limits on the rows of runs, of loops and of the whole menu let the screen fit in 80×24.
const maxRunRows, maxLoopRows, maxMenuRows = 4, 5, 22

// Screen builds and shows the start screen. Its methods must be called on the drawing goroutine.
type Screen struct {
	Window       *workbench.Window
	Pump         *screen.Pump
	Dir, RunsDir string

	Loops    func(dir string) []string // returns paths relative to dir
	OpenLoop func(path string)
	OpenRun  func(*engine.Run, engine.Snapshot)
	ShowNews func(lastLook time.Time)
	Tour     func()
	Describe func()
}

type section struct {
	title   string
	entries []entry
}

type entry struct {
	mark widget.Span
	dialog.Choice
}

// Show shows the start screen at once, and fills it in after the folder has been read.
func (s *Screen) Show() {
	v := &view{dir: s.Dir, close: s.Window.CloseFullScreen}
	s.Window.ShowFullScreen(v)
	s.Pump.Go(func(context.Context) {
		listed, err := engine.List(s.RunsDir)
		waiting, resumable := s.runEntries(listed)
		// The two sections of runs share maxRunRows, and each has at least half if it needs them.
		waitingRows := min(len(waiting), maxRunRows-min(len(resumable), maxRunRows/2))
		sections := []section{
			s.section("Waiting for you", waitingRows, waiting),
			s.newsSection(listed),
			s.section("Runs that can be continued", maxRunRows-waitingRows, resumable),
			s.getStartedSection(),
		}
		loopRows := min(maxLoopRows, maxMenuRows-rowsOf(sections)-headingRows)
		sections = slices.Insert(sections, len(sections)-1, s.section("Loops in this folder", loopRows, s.loopEntries()))
		s.Pump.Post(func() {
			v.setSections(sections)
			if err != nil {
				s.Window.Say(themes.Warning, "Cannot list the runs: "+err.Error())
			}
		})
	})
}

// headingRows is what a section takes besides its entries: a blank row and its title.
const headingRows = 2

func rowsOf(sections []section) (rows int) {
	for _, s := range sections {
		if len(s.entries) > 0 {
			rows += headingRows + len(s.entries)
		}
	}
	return rows
}

// section returns a section of at most limit rows. If the entries do not fit, its last row opens a search of them all.
func (s *Screen) section(title string, limit int, entries []entry) section {
	choices := make([]dialog.Choice, len(entries))
	for i, e := range entries {
		choices[i] = e.Choice
	}
	if len(entries) > limit {
		entries = append(entries[:limit-1], entry{widget.Span{Role: themes.Dim, Text: "…"}, dialog.Choice{
			Name: fmt.Sprintf("Search all %d", len(choices)), Do: func() { s.Window.OpenDialog(dialog.Pick(title, choices)) },
		}})
	}
	return section{title, entries}
}

func (s *Screen) getStartedSection() section {
	plus := widget.Span{Role: themes.OK, Text: "+"}
	return section{"Get started", []entry{
		{widget.Span{Role: themes.Active, Text: "▶"}, dialog.Choice{Name: "Take the tour", Detail: "watch a loop run; needs no agent or key", Do: s.Tour}},
		{plus, dialog.Choice{Name: "Describe a loop or a change", Detail: "say it in words; an agent drafts it", Do: s.Describe}},
		{plus, dialog.Choice{Name: "New loop from a preset", Detail: "answer a few questions", Do: s.pickPreset}},
		{plus, dialog.Choice{Name: "New loop from an example", Detail: "copy one and make it yours", Do: s.pickExample}},
		{plus, dialog.Choice{Name: "New empty loop", Detail: "write it from the first line", Do: func() { s.askName("my", emptyLoop) }}},
	}}
}

func (s *Screen) loopEntries() (entries []entry) {
	for _, name := range s.Loops(s.Dir) {
		choice := dialog.Choice{Name: name, Do: func() { s.OpenLoop(filepath.Join(s.Dir, name)) }}
		entries = append(entries, entry{widget.Span{Role: themes.Key, Text: "↻"}, choice})
	}
	return entries
}

// runEntries lists the runs that wait for the user, and those that have stopped or are resting but can be continued.
func (s *Screen) runEntries(listed []engine.Listing) (waiting, resumable []entry) {
	for _, l := range listed {
		if l.Err != nil || l.Snapshot.Parent != nil {
			continue
		}
		condition := l.Snapshot.Condition()
		choice := dialog.Choice{
			Name:   l.Snapshot.LoopName,
			Detail: condition.Summary + " · " + l.Snapshot.StartedAt.Local().Format("Jan 2 15:04"),
			Do:     func() { s.openRun(l.Dir) },
		}
		switch {
		case condition.Tone == engine.ToneWaiting:
			waiting = append(waiting, entry{widget.Span{Role: themes.Waiting, Text: condition.Mark}, choice})
		case condition.Tone == engine.ToneIdle:
			resumable = append(resumable, entry{widget.Span{Role: themes.Dim, Text: condition.Mark}, choice})
		case l.Snapshot.Interrupted():
			resumable = append(resumable, entry{widget.Span{Role: themes.Error, Text: condition.Mark}, choice})
		}
	}
	return waiting, resumable
}

func (s *Screen) openRun(dir string) {
	s.Pump.Go(func(context.Context) {
		var snap engine.Snapshot
		run, err := engine.Open(dir, s.RunsDir)
		if err == nil {
			snap, err = run.Snapshot()
		}
		s.Pump.Post(func() {
			if err != nil {
				s.Window.Say(themes.Error, err.Error())
				return
			}
			s.OpenRun(run, snap)
		})
	})
}
