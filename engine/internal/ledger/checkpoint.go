package ledger

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

const (
	// slowCheckpoint is how long a checkpoint may take before the run says so.
	slowCheckpoint = 2 * time.Second
	// endProbe is how often a checkpoint looks whether another process has ended the run.
	endProbe = 100 * time.Millisecond
)

// checkpointAtStart adds the checkpoint of a run's first move to that move. If git is
// slow, it is left for later, because nobody can stop a run that has no record yet.
func (l *Ledger) checkpointAtStart(ctx context.Context, m *Move) error {
	c, due := m.CheckpointDue(m.events)
	if !due {
		return nil
	}
	quick, cancel := context.WithTimeout(ctx, slowCheckpoint)
	defer cancel()
	events := l.newSnapshotJob(m.Machine, c).run(quick)
	m.checkpointed = events != nil
	return m.Add(events...)
}

// checkpointAfterMove takes the checkpoints that are due once a move has been recorded. A driver takes all of them, since it
// is about to launch a call. Any other process takes one only if its own move needs it, so abort and pause never wait for git.
func (l *Ledger) checkpointAfterMove(ctx context.Context, needed bool) error {
	if !l.drives {
		if needed {
			return l.checkpointAside(ctx)
		}
		return nil
	}
	for !l.interrupted && (needed || l.State.End == nil) && len(l.readDue()) > 0 {
		if err := l.checkpoint(ctx); err != nil {
			return err
		}
		// A driver that was interrupted makes its last moves with a context that never ends.
		needed, l.interrupted = false, ctx.Err() != nil
	}
	return nil
}

// checkpointAside takes a checkpoint with a clone of the ledger. If others move the
// run meanwhile, this ledger stays as its own move left it, and tells no listener of theirs.
func (l *Ledger) checkpointAside(ctx context.Context) error {
	aside := l.Clone()
	if err := aside.OpenForMoves(); err != nil {
		return err
	}
	defer aside.Close()
	aside.OnRecord(l.State.Seq, func(r machine.Record, s *machine.State) {
		if !aside.overtaken && l.listener != nil {
			l.listener(r, s)
		}
	})
	err := aside.checkpoint(ctx)
	if err == nil && !aside.overtaken {
		l.State, l.offset = aside.State, aside.offset
		l.journal.Skip(l.offset, l.State.Seq)
	}
	return err
}

// checkpoint takes the checkpoint that is due, without the move lock, and records it or its failure.
// If ctx ends or another process ends the run, the checkpoint stays due for the next driver.
func (l *Ledger) checkpoint(ctx context.Context) error {
	var lock store.Lock
	var lockErr error
	err := l.whileRunGoesOn(ctx, func(ctx context.Context) { lock, lockErr = l.Folder.LockCheckpoint(ctx) })
	if errors.Is(lockErr, context.Canceled) || errors.Is(lockErr, context.DeadlineExceeded) {
		return err
	} else if lockErr != nil {
		return lockErr
	}
	defer lock.Release()
	var due []dueCheckpoint
	var job snapshotJob
	err = cmp.Or(err, l.recordAside(func(m *Move) error {
		due = slices.DeleteFunc(l.readDue(), func(d dueCheckpoint) bool { return d.Seq > m.State.Seq })
		job = l.newSnapshotJob(m.Machine, mergeDue(due))
		if len(due) == 0 {
			return l.writeDue(nil)
		}
		return nil
	}))
	if err != nil || len(due) == 0 {
		return err
	}
	var events []machine.Event
	if due[0].Seq <= l.tookOverAt && slices.ContainsFunc(due[0].Before, func(visit int) bool { return l.State.Visit(visit).External }) {
		events = []machine.Event{failedCheckpoint(job.subject, errWorkedSince)}
	} else if err := l.whileRunGoesOn(ctx, func(ctx context.Context) { events = job.run(ctx) }); err != nil || events == nil {
		return err
	}
	return l.recordCheckpoint(events, due[len(due)-1].Seq)
}

// recordCheckpoint records the outcome of the checkpoint for the moves up to the record seq, unless it was given up meanwhile.
func (l *Ledger) recordCheckpoint(events []machine.Event, seq int) error {
	lock, err := l.lockAndCatchUp()
	if err != nil {
		return err
	}
	defer lock.Release()
	due := l.readDue()
	served := slices.IndexFunc(due, func(d dueCheckpoint) bool { return d.Seq == seq }) + 1
	if served == 0 {
		return nil
	}
	if _, err := l.move(context.Background(), func(m *Move) error { return m.Add(events...) }); err != nil {
		return err
	}
	return l.writeDue(due[served:])
}

// whileRunGoesOn waits for work, and cancels it if another process ends the run. If it is slow, the run says what it waits for.
func (l *Ledger) whileRunGoesOn(ctx context.Context, work func(context.Context)) error {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	defer func() {
		cancel()
		<-done
	}()
	end, slow, probe := l.State.End, time.After(slowCheckpoint), time.Tick(endProbe)
	for {
		var err error
		select {
		case <-done:
			return nil
		case <-slow:
			err = l.recordAside(func(m *Move) error {
				return m.Add(machine.Event{Noted: "taking a checkpoint, which git is slow to store"})
			})
		case <-probe:
			err = l.catchUp()
		}
		if err != nil || l.State.End != nil && l.State.End != end {
			return err
		}
	}
}

// recordAside makes a move in the course of a checkpoint.
func (l *Ledger) recordAside(decide func(*Move) error) error {
	lock, err := l.lockAndCatchUp()
	if err != nil {
		return err
	}
	defer lock.Release()
	_, err = l.move(context.Background(), decide)
	return err
}

func (l *Ledger) lockAndCatchUp() (store.Lock, error) {
	lock, err := l.Folder.LockMove(context.Background())
	if err != nil {
		return lock, err
	}
	if err := l.catchUp(); err != nil {
		lock.Release()
		return lock, err
	}
	return lock, nil
}

// catchUp reads what others have recorded during a checkpoint.
func (l *Ledger) catchUp() error {
	if !l.journal.Behind() {
		return nil
	}
	l.overtaken = true
	return l.Sync()
}
