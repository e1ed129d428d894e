package engine

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/engine/internal/check"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// StartOptions describe a new run. The zero value will do for a loop with no inputs.
type StartOptions struct {
	Input    string            // the value of {{input}}
	Inputs   map[string]string // the values of the declared inputs
	WorkDir  string            // where nodes run; the current directory by default
	RunsDir  string            // DefaultRunsDir below WorkDir by default
	ID       string            // the time and a random suffix by default
	Break    []string          // the nodes before whose visits the run pauses
	Paused   bool              // the run pauses before its first visit
	Worktree bool              // the run works in a git worktree and on a branch of its own
	Dir      string            // the run's folder or its run.json, in place of RunsDir and ID

	// Worktrees adds patterns to the loop's worktrees.copy, and replaces its setup, for this run and its forks.
	Worktrees *loop.Worktrees
}

// OptionError is the error of a start whose options do not fit the loop.
type OptionError struct {
	Problems []string
}

func (e *OptionError) Error() string { return strings.Join(e.Problems, "\n") }

// Start creates a run that stands at the loop's entry. Nothing runs before Drive.
func Start(ctx context.Context, l *loop.Loop, opts StartOptions) (*Run, error) {
	return start(ctx, l, opts, nil)
}

// start is Start for a run that may be a child.
func start(ctx context.Context, l *loop.Loop, opts StartOptions, parent *Parent) (*Run, error) {
	if err := machine.RefuseSketch(l); err != nil {
		return nil, err
	}
	inputs, err := inputsFor(l, opts.Inputs)
	if err != nil {
		return nil, err
	}
	workDir, err := filepath.Abs(opts.WorkDir)
	if err != nil {
		return nil, err
	}
	if !utf8.ValidString(fmt.Sprint(opts.Input, inputs, workDir, l.Path)) {
		return nil, &OptionError{[]string{"an input or the path of the loop or its folder is not UTF-8, so a run could not store it; convert or rename it"}}
	}
	if err := checkWorktrees(opts.Worktrees); err != nil {
		return nil, err
	}
	if _, err := CountTasks(l, opts); err != nil {
		return nil, err
	}
	r, err := plannedRun(opts)
	if err != nil {
		return nil, err
	}
	more, err := machine.Machine{Loop: l, State: machine.NewState()}.Break(opts.Break)
	if err != nil {
		return nil, &OptionError{[]string{err.Error()}}
	}
	if opts.Paused {
		more = append(more, machine.Event{Debug: &machine.Debug{Pause: true}})
	}
	// A child without a worktree shares the checkout that its parent holds.
	if err := checkCheckout(ctx, l, workDir, opts.Worktree || parent != nil); err != nil {
		return nil, err
	}
	hookContext := check.Context{Root: workDir, RunPath: r.path, Inputs: inputs, Worktree: opts.Worktree}
	if l.IterwardShapes {
		hookContext.RunPath = r.Path("run.json")
	}
	warnings, err := r.preflight(ctx, l, hookContext)
	if err != nil {
		return nil, err
	}
	started := machine.Started{ID: filepath.Base(r.Dir()), Loop: l.Name, WorkDir: workDir, Input: opts.Input, Inputs: inputs, Parent: parent}
	if err := r.makeFolder(); err != nil {
		return nil, err
	}
	err = r.saveGivenWorktrees(mergeWorktrees(loop.Worktrees{}, opts.Worktrees))
	if err == nil && opts.Worktree {
		var notes []machine.Event
		notes, err = r.createWorktree(ctx, &started, mergeWorktrees(l.Worktrees, opts.Worktrees))
		more = append(more, notes...)
	}
	if err == nil {
		err = r.begin(ctx, l, func(m *ledger.Move, source machine.Source) error {
			started.Source = source
			if err := m.Add(append(m.Start(started, warnings), more...)...); err != nil {
				return err
			}
			return m.BeginInWorkspace()
		})
	}
	if err != nil {
		return nil, errors.Join(err, r.discard(ctx, started))
	}
	return r, nil
}

// checkCheckout refuses a loop that commits if it could not do so safely in dir, or in a worktree made from there.
func checkCheckout(ctx context.Context, l *loop.Loop, dir string, ownWorktree bool) error {
	if !l.Commits() {
		return nil
	}
	if err := ledger.CheckCheckout(ctx, dir, ownWorktree); err != nil || ownWorktree {
		return err
	}
	repo, err := workspace.Find(ctx, dir)
	if err == nil {
		err = repo.CheckProject(ctx)
	}
	if errors.Is(err, workspace.ErrForeignRepo) {
		return machine.Refuse("this loop commits its work, but " + err.Error())
	}
	return err
}

// preflight runs the loop's preflight before anything is written, and returns its warnings.
func (r *Run) preflight(ctx context.Context, l *loop.Loop, checkContext check.Context) ([]string, error) {
	if !check.Own(l.Preflight) {
		return nil, nil
	}
	call := check.Call{Check: l.Preflight, Role: check.Preflight, Modules: l.Modules, Context: checkContext}
	verdict, err := call.Run(ctx)
	if len(verdict.Errors) > 0 {
		return nil, &Refusal{Reasons: verdict.Errors}
	}
	return verdict.Warnings, err
}

// plannedRun returns the handle of a run whose folder is still to be made.
func plannedRun(opts StartOptions) (*Run, error) {
	if opts.Dir != "" {
		return newRun(opts.Dir)
	}
	id := cmp.Or(opts.ID, time.Now().Format("2006-01-02T15-04-05-")+strings.ToLower(rand.Text()[:4]))
	if strings.ContainsRune(id, filepath.Separator) || strings.HasPrefix(id, ".") || id == "run.json" {
		return nil, &OptionError{[]string{fmt.Sprintf("the run id %q cannot name a folder; leave out slashes and a leading dot", id)}}
	}
	return newRun(filepath.Join(cmp.Or(opts.RunsDir, filepath.Join(opts.WorkDir, DefaultRunsDir)), id))
}

func (r *Run) makeFolder() error {
	if err := r.folder.Create(); errors.Is(err, store.ErrNotEmpty) {
		return machine.Refuse(r.Path("") + " has files in it; name a new or empty folder for a new run")
	} else if err != nil {
		return fmt.Errorf("the run's folder cannot be made: %w; name a folder that you can write to", err)
	}
	return nil
}

// begin records the run's first move.
func (r *Run) begin(ctx context.Context, l *loop.Loop, begin func(*ledger.Move, machine.Source) error) error {
	source, err := r.reader.UseLoop(l)
	if err != nil {
		return err
	}
	if err := r.reader.OpenForMoves(); err != nil {
		return err
	}
	defer r.reader.Close()
	return r.reader.Begin(ctx, func(m *ledger.Move) error { return begin(m, source) })
}

// inputsFor checks given values against the inputs that a loop declares.
func inputsFor(l *loop.Loop, given map[string]string) (map[string]string, error) {
	inputs := map[string]string{}
	var problems, names []string
	for _, in := range l.Inputs {
		names = append(names, in.Name)
		switch value := cmp.Or(given[in.Name], in.Default); {
		case value == "" && in.Required:
			problems = append(problems, fmt.Sprintf("the loop needs the input %q%s", in.Name, machine.DescribeInput(in)))
		case value == "":
		case in.Choices != nil && !slices.Contains(in.Choices, value):
			problems = append(problems, fmt.Sprintf("the input %q cannot be %q%s", in.Name, value, machine.DescribeInput(in)))
		default:
			inputs[in.Name] = value
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(names, name) {
			problems = append(problems, fmt.Sprintf("the loop has no input %q; it has %s", name, cmp.Or(strings.Join(names, ", "), "none")))
		}
	}
	if len(problems) > 0 {
		return nil, &OptionError{problems}
	}
	return inputs, nil
}
