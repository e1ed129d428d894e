package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/ledger"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/status"
)

// These types say where a run stands and what it needs. Front ends draw them, and word nothing themselves.
type (
	// Condition is a run's status: a label, a tone, a reason and the next step.
	Condition = status.Condition
	// Tone sorts conditions into the few classes that a front end gives a colour.
	Tone = status.Tone
	// Need is one thing that a run needs from a person.
	Need = status.Need
	// NeedKind says what a need asks of a person.
	NeedKind = status.Kind
	// Choice is one way to answer a need, with the command line that makes it.
	Choice = status.Choice
)

// The tones of a condition.
const (
	ToneWorking = status.Working // The run goes on by itself.
	ToneWaiting = status.Waiting // The run cannot go on without a person.
	ToneGood    = status.Good    // The run has ended well.
	ToneBad     = status.Bad     // The run has ended or stopped with a failure.
	ToneIdle    = status.Idle    // The run is interrupted or rests.
)

// The kinds of need.
const (
	NeedGate       = status.Gate
	NeedQuestion   = status.Question
	NeedParked     = status.Parked
	NeedExternal   = status.External
	NeedPermission = status.Permission
	NeedPick       = status.Pick
	NeedResume     = status.Resume
)

// Condition returns where the run stands. It also works on the snapshot of a Listing.
func (s Snapshot) Condition() Condition {
	if s.answered {
		return status.Answered(s.State, s.Driven)
	}
	return status.Of(s.State, s.Driven, time.Now())
}

// Needs returns what the run and its children need from a person as it stands in s, oldest first.
// A need whose Run is not s.ID is a child's: Relative opens that run, and the move is made on it.
func (r *Run) Needs(ctx context.Context, s Snapshot) ([]Need, error) {
	needs, err := r.ownNeeds(ctx, s)
	if s.End != nil && !s.End.Resumable {
		return needs, err
	}
	for _, c := range machine.Unfinished(s.State) {
		if c.State != ChildRunning && c.State != ChildWaiting {
			continue
		}
		more, childErr := r.needsOfChild(ctx, c)
		needs, err = append(needs, more...), errors.Join(err, childErr)
	}
	slices.SortStableFunc(needs, func(a, b Need) int { return a.Since.Compare(b.Since) })
	return needs, err
}

func (r *Run) needsOfChild(ctx context.Context, c *Child) ([]Need, error) {
	child, err := r.childRuns(DriveOptions{}).open(c.Run)
	if child == nil {
		return nil, err
	}
	s, err := child.Snapshot()
	if err != nil {
		return nil, err
	}
	needs, err := child.Needs(ctx, s)
	if c.State == ChildRunning { // It is taken up with its parent.
		needs = slices.DeleteFunc(needs, func(n Need) bool { return n.Kind == NeedResume })
	}
	return needs, err
}

func (r *Run) ownNeeds(ctx context.Context, s Snapshot) ([]Need, error) {
	if !status.HasNeeds(s.State, s.Condition()) {
		return nil, nil
	}
	run, err := r.readStatus(ctx, s)
	return run.Needs(), err
}

// OptionalMoves returns the moves that a person may make although no need asks for them, such as those from a rest.
func (r *Run) OptionalMoves(ctx context.Context, s Snapshot) ([]Choice, error) {
	run, err := r.readStatus(ctx, s)
	return run.OptionalMoves(), err
}

// readStatus reads the files that the run's needs are made from. After an error it still returns all that it could read.
func (r *Run) readStatus(ctx context.Context, s Snapshot) (status.Run, error) {
	moves, err := r.Moves(ctx, s)
	err = errors.Join(err, ledger.RecoverQuestions(r.folder, r.path, s.State))
	run := status.Run{State: s.State, Loop: s.Loop, Condition: s.Condition(), Moves: moves, Path: r.Path, Questions: map[string]document.Question{}}
	for _, q := range s.Pending() {
		data, readErr := r.folder.Read(q.File)
		if !errors.Is(readErr, fs.ErrNotExist) {
			err = errors.Join(err, readErr)
		}
		run.Questions[q.ID] = document.ParseQuestion(data)
	}
	run.Diffs = map[int]string{}
	for _, q := range s.Requests {
		if q.Diff != "" {
			diff, readErr := r.Stored(q.Diff)
			run.Diffs[q.ID], err = diff, errors.Join(err, readErr)
		}
	}
	if s.Phase() == External {
		run.Message = r.Message(s, s.Dispatch())
	}
	if s.Phase() == AtGate {
		shown, showErr := r.Show(s)
		if showErr != nil {
			shown = showErr.Error() // The gate can be decided without it.
		}
		run.Label, run.Show = r.Label(s), shown
	}
	return run, err
}

// ListNeeds returns the needs of all the runs in runsDir, oldest first. An empty runsDir is DefaultRunsDir.
// Its error names the runs that cannot be read; the needs of the others are still returned.
func ListNeeds(ctx context.Context, runsDir string) ([]Need, error) {
	listings, err := List(runsDir)
	var needs []Need
	for _, l := range listings {
		own, runErr := l.needs(ctx, runsDir)
		needs = append(needs, own...)
		if runErr != nil {
			err = errors.Join(err, fmt.Errorf("the needs of %s cannot be read: %w", filepath.Base(l.Dir), runErr))
		}
	}
	slices.SortStableFunc(needs, func(a, b Need) int { return a.Since.Compare(b.Since) })
	return needs, err
}

func (l Listing) needs(ctx context.Context, runsDir string) ([]Need, error) {
	if l.Err != nil {
		return nil, l.Err
	}
	// The needs of a child come with those of its parent.
	if s := l.Snapshot; s.Parent != nil || s.OpenSubloop() == nil && !status.HasNeeds(s.State, s.Condition()) {
		return nil, nil
	}
	r, err := newRun(filepath.Join(cmp.Or(runsDir, DefaultRunsDir), filepath.Base(l.Dir)))
	if err != nil {
		return nil, err
	}
	s, err := r.Snapshot()
	if err != nil {
		return nil, err
	}
	return r.Needs(ctx, s)
}
