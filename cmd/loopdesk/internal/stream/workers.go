package stream

import (
	"context"
	"iter"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// Worker is a child that is at work, with its run as it stands.
type Worker struct {
	Child *engine.Child
	Run   *engine.Run
	Now   engine.Snapshot
	Depth int // It is zero for a child, and one for a child's child.
}

// Workers reads the children that are at work, and no others. It keeps their handles, so that each record is read once.
type Workers struct{ runs map[string]*engine.Run }

// Read returns the children at work in the tree of a run, each before its own children.
func (w *Workers) Read(r *engine.Run, s engine.Snapshot) []Worker {
	workers := w.below(r, s, 0)
	w.runs = map[string]*engine.Run{}
	for _, worker := range workers {
		w.runs[worker.Child.Run] = worker.Run
	}
	return workers
}

func (w *Workers) below(r *engine.Run, s engine.Snapshot, depth int) []Worker {
	var workers []Worker
	for _, c := range s.ChildrenOf(s.OpenSubloop()) {
		if c.State != engine.ChildRunning {
			continue
		}
		worker := Worker{Child: c, Run: w.runs[c.Run], Depth: depth}
		var err error
		if worker.Run == nil {
			worker.Run, err = r.Relative(c.Run)
		}
		if err == nil {
			worker.Now, err = worker.Run.Snapshot()
		}
		if err == nil { // Otherwise the run is still being made, or its driver reports why it cannot be read.
			workers = append(append(workers, worker), w.below(worker.Run, worker.Now, depth+1)...)
		}
	}
	return workers
}

// workerPace is how often the children at work are read. Their moves change nothing in their parent's folder.
const workerPace = 500 * time.Millisecond

// FollowTree yields what Run.Follow does. While children are at work, it also repeats the latest snapshot now and then.
func FollowTree(ctx context.Context, r *engine.Run) iter.Seq2[engine.Snapshot, error] {
	type change struct {
		s   engine.Snapshot
		err error
	}
	return func(yield func(engine.Snapshot, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		changes := make(chan change)
		go func() {
			defer close(changes)
			for s, err := range r.Follow(ctx) {
				select {
				case changes <- change{s, err}:
				case <-ctx.Done():
				}
			}
		}()
		for latest, more := <-changes; more && yield(latest.s, latest.err); {
			var again <-chan time.Time
			if s := latest.s; latest.err == nil && s.Driven && s.OpenSubloop() != nil && !s.Phase().Waits() {
				again = time.After(workerPace)
			}
			select {
			case latest, more = <-changes:
			case <-again:
			}
		}
	}
}
