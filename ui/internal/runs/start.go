package runs

import (
	"context"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// Recall opens the latest run of the loop file at path, if that run is not over.
func (s *Side) Recall(path string) {
	s.pump.Go(func(ctx context.Context) {
		handle, snap, err := unfinished(s.folders.Runs, path)
		if err != nil {
			s.report(ctx, err)
		} else if handle != nil {
			s.pump.Post(func() {
				if s.current == nil && !s.starting {
					s.Attach(handle, snap)
				}
			})
		}
	})
}

func unfinished(runsDir, path string) (handle *engine.Run, snap engine.Snapshot, err error) {
	listed, err := engine.List(runsDir)
	for _, l := range listed {
		if l.Err != nil || l.Snapshot.Source.Path != path {
			continue
		}
		if l.Snapshot.Phase() != engine.Ended || l.Snapshot.Interrupted() {
			if handle, err = engine.Open(l.Dir, runsDir); err == nil {
				snap, err = handle.Snapshot()
			}
		}
		break
	}
	return handle, snap, err
}

func (s *Side) runOrContinue() {
	switch r := s.current; {
	case r != nil && r.asking.box != nil:
		s.Attend()
	case r != nil && r.snap.Interrupted():
		s.shell.Open(dialog.Confirm("Continue?", "The run of "+r.snap.LoopName+" stopped at "+r.snap.At+".",
			dialog.Choice{Name: "Resume it", Detail: "on the loop as it was at its start", Do: func() {
				s.shell.Show(runTab)
				s.drive(r)
			}},
			dialog.Choice{Name: "Start a new run", Detail: "on the loop as it is now", Do: s.startNew}))
	default:
		s.startNew()
	}
}

func (s *Side) startNew() {
	s.editor.WithLoop(func(l *loop.Loop) {
		if s.starting {
			return
		}
		s.starting = true
		s.pump.Go(func(context.Context) {
			var missing []string
			for _, d := range engine.MissingPrograms(l, s.folders.Work) {
				missing = append(missing, d.Message+"\n"+d.Suggestion)
			}
			s.pump.Post(func() {
				s.starting = false
				if len(missing) > 0 {
					s.shell.Open(dialog.Message("The run cannot start", strings.Join(missing, "\n\n")))
				} else {
					s.askInputs(l)
				}
			})
		})
	})
}

func (s *Side) askInputs(l *loop.Loop) {
	options := engine.StartOptions{WorkDir: s.folders.Work, RunsDir: s.folders.Runs, Inputs: map[string]string{}}
	var inputs []loop.Input
	if l.UsesInput() {
		inputs = append(inputs, loop.Input{Name: "input", Required: true})
	}
	first := len(inputs)
	if inputs = append(inputs, l.Inputs...); len(inputs) == 0 {
		s.start(l, options, func(err error) {
			if err != nil {
				s.shell.Say(themes.Error, err.Error())
			}
		})
		return
	}
	var box *dialog.Box
	box = dialog.Start(l.Name, inputs, func(values []string) {
		clear(options.Inputs)
		for i, value := range values {
			if i < first {
				options.Input = value
			} else if value != "" {
				options.Inputs[inputs[i].Name] = value
			}
		}
		s.start(l, options, box.Done)
	})
	s.shell.Open(box)
}

func (s *Side) start(l *loop.Loop, options engine.StartOptions, done func(error)) {
	s.starting = true
	s.pump.Go(func(ctx context.Context) {
		var snap engine.Snapshot
		handle, err := engine.Start(ctx, l, options)
		if err == nil {
			snap, err = handle.Snapshot()
		}
		s.pump.Post(func() {
			s.starting = false
			if done(err); err == nil {
				s.Attach(handle, snap)
				s.shell.Show(runTab)
				s.drive(s.current)
			}
		})
	})
}
