// Package start implements the start screen. It lists the runs that wait for the user and the loops in the folder, and
// offers the tour and ways to create a loop.
package start

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// These limits on the rows of runs and loops let the whole screen fit in 80×24.
const maxRunRows, maxLoopRows = 4, 6

// Screen builds and shows the start screen. Its methods must be called on the drawing goroutine.
type Screen struct {
	Window       *workbench.Window
	Pump         *screen.Pump
	Dir, RunsDir string

	Loops    func(dir string) []string // returns paths relative to dir
	OpenLoop func(path string)
	OpenRun  func(*engine.Run, engine.Snapshot)
	Tour     func()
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
	v := &view{dir: s.Dir, close: s.Window.Uncover}
	s.Window.ShowFullScreen(v)
	s.Pump.Go(func(context.Context) {
		runs, err := s.waitingRunChoices()
		sections := []section{
			s.section("Waiting for you", widget.Span{Role: themes.Waiting, Text: "◆"}, maxRunRows, runs),
			s.section("Loops in this folder", widget.Span{Role: themes.Key, Text: "↻"}, maxLoopRows, s.loopChoices()),
			s.getStartedSection(),
		}
		s.Pump.Post(func() {
			v.setSections(sections)
			if err != nil {
				s.Window.Say(themes.Warning, "Cannot list the runs: "+err.Error())
			}
		})
	})
}

// section returns a section of at most limit rows. If the choices do not fit, its last row opens a search of them all.
func (s *Screen) section(title string, mark widget.Span, limit int, choices []dialog.Choice) section {
	entries := make([]entry, len(choices))
	for i, choice := range choices {
		entries[i] = entry{mark, choice}
	}
	if len(entries) > limit {
		entries = append(entries[:limit-1], entry{widget.Span{Role: themes.Dim, Text: "…"}, dialog.Choice{
			Name: fmt.Sprintf("Search all %d", len(choices)), Do: func() { s.Window.Open(dialog.Pick(title, choices)) },
		}})
	}
	return section{title, entries}
}

func (s *Screen) getStartedSection() section {
	plus := widget.Span{Role: themes.OK, Text: "+"}
	return section{"Get started", []entry{
		{widget.Span{Role: themes.Active, Text: "▶"}, dialog.Choice{Name: "Take the tour", Detail: "watch a loop run; needs no agent or key", Do: s.Tour}},
		{plus, dialog.Choice{Name: "New loop from a preset", Detail: "answer a few questions", Do: s.pickPreset}},
		{plus, dialog.Choice{Name: "New loop from an example", Detail: "copy one and make it yours", Do: s.pickExample}},
		{plus, dialog.Choice{Name: "New empty loop", Detail: "write it from the first line", Do: func() { s.askName("my", "") }}},
	}}
}

func (s *Screen) loopChoices() (choices []dialog.Choice) {
	for _, name := range s.Loops(s.Dir) {
		choices = append(choices, dialog.Choice{Name: name, Do: func() { s.OpenLoop(filepath.Join(s.Dir, name)) }})
	}
	return choices
}

func (s *Screen) waitingRunChoices() (choices []dialog.Choice, err error) {
	listed, err := engine.List(s.RunsDir)
	for _, l := range listed {
		if l.Err != nil {
			continue
		}
		if need := needOf(l.Snapshot); need != "" {
			choices = append(choices, dialog.Choice{
				Name:   l.Snapshot.LoopName,
				Detail: need + " · " + l.Snapshot.StartedAt.Local().Format("Jan 2 15:04"),
				Do:     func() { s.openRun(l.Dir) },
			})
		}
	}
	return choices, err
}

// needOf says why a run will not go on without a person, or is empty.
func needOf(snap engine.Snapshot) string {
	switch phase := snap.Phase(); {
	case snap.Interrupted():
		return "stopped at " + snap.At
	case phase == engine.Parked:
		return "parked at " + snap.At
	case phase == engine.Asking:
		return "waits for answers"
	case phase != engine.Ended && phase.Waits():
		return "waits at " + snap.At
	}
	return ""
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
