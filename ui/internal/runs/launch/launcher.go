// Package launch starts new runs from the IDE: of the loop in the editor, or as a fork of the current run.
package launch

import (
	"context"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/runs/timeline"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Launcher starts runs. Its methods belong to the goroutine that draws.
type Launcher struct {
	window  *workbench.Window
	tracker *runs.Tracker
	Sources

	askedAt time.Time // This is when the latest run was asked for.
}

// Sources give a new run what the user has set up for it.
type Sources struct {
	// WithLoop saves the loop in the editor and, if it has no errors, passes it on.
	WithLoop func(use func(*loop.Loop))
	// Breakpoints returns those of the editor's breakpoints that a run of l can have.
	Breakpoints func(path string, l *loop.Loop) (nodes []string, shown bool)
	// SelectedVisit returns the visit to fork before, or nil.
	SelectedVisit func() *engine.Visit
}

// New makes the launcher.
func New(window *workbench.Window, tracker *runs.Tracker, sources Sources) *Launcher {
	return &Launcher{window: window, tracker: tracker, Sources: sources}
}

// Actions start and fork runs.
func (s *Launcher) Actions() action.Table {
	return action.Table{
		{Name: "Start a new run", Do: func() { s.Start(engine.StartOptions{}) }},
		{Name: "Start a run in a worktree", Do: func() { s.Start(engine.StartOptions{Worktree: true}) }},
		{Name: "Fork from before the selected visit", Keys: []string{"F"}, Scope: timeline.Scope, Hint: "Fork", Disabled: s.cannotFork, Do: s.offerFork},
	}
}

// Start starts a run of the loop in the editor, after a form if there is anything to ask.
func (s *Launcher) Start(options engine.StartOptions) {
	s.askedAt = time.Now()
	s.WithLoop(func(l *loop.Loop) {
		if s.tracker.Starting() {
			return
		}
		var form dialog.StartForm
		var err error
		s.tracker.Prepare(func(context.Context) {
			_, err = bind(l, nil, s.tracker.Folders.Work)
			form = readForm(l, s.tracker.Folders.Work)
		}, func() {
			switch {
			case err != nil:
				s.cannotStart(err)
			case len(form.Inputs)+len(form.Roles) == 0 && !options.Worktree:
				s.start(l, nil, options, s.cannotStart)
			default:
				s.askForInputs(l, form, options)
			}
		})
	})
}

func (s *Launcher) start(l *loop.Loop, bindings map[string]string, options engine.StartOptions, done func(error)) {
	options.WorkDir, options.RunsDir = s.tracker.Folders.Work, s.tracker.Folders.Runs
	options.Break, _ = s.Breakpoints(l.Path, l)
	s.launch(func(ctx context.Context) (*engine.Run, error) {
		bound, err := bind(l, bindings, options.WorkDir)
		if err != nil {
			return nil, err
		}
		return engine.Start(ctx, bound, options)
	}, done)
}

// launch makes and drives a run, and turns to the Run tab unless the user has gone back to typing.
func (s *Launcher) launch(create func(context.Context) (*engine.Run, error), done func(error)) {
	s.tracker.Start(create, func(err error) {
		done(err)
		if err != nil {
			return
		}
		if !s.window.TypedSince(s.askedAt) {
			s.window.ShowTab(timeline.Scope)
		}
		if tree := s.tracker.Current().Snap.Worktree; tree != nil {
			s.window.Say(themes.OK, "The new run works in "+display.Worktree(tree, s.tracker.Folders.Work)+".")
		}
	})
}
