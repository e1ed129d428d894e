package ledger

import (
	"os"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/check"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/view"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// eagerDispatches is how many of a run's dispatches have the views written at once, whoever carries them out.
const eagerDispatches = 100

// TakeOver is called by a driver that takes a run over. It has the next Commit make up for what a killed writer
// left undone: views that are older than the journal, and a checkpoint that is due.
func (l *Ledger) TakeOver() {
	l.drives, l.tookOverAt = true, l.State.Seq
	_ = l.Folder.IgnoreInGit() // A project that cannot be written to need not stop the run.
	journal, err := os.Stat(l.Folder.JournalPath())
	if err != nil {
		return
	}
	for _, name := range []string{"run.json", "state.json", "summary.json"} {
		if info, err := os.Stat(l.Folder.Path(name)); err != nil || !info.ModTime().After(journal.ModTime()) {
			l.viewsStale = true
		}
	}
}

// ViewsDue returns when a Commit, even an empty one, will bring the views up to date. It is false if they are.
func (l *Ledger) ViewsDue() (time.Time, bool) { return l.viewsDue, l.viewsStale }

// changesViews reports whether the views show anything of a record. They show no checkpoint, but do show when a run ended.
func changesViews(s *machine.State, r machine.Record) bool {
	return s.End != nil || slices.ContainsFunc(r.Events, func(e machine.Event) bool { return e.Checkpoint == nil })
}

// writeViews replaces the views when someone waits for them. Otherwise it writes them so seldom that a long run's
// steps cost no more than a short one's. The move is safe in the journal, so a failure here only leaves the views stale.
func (l *Ledger) writeViews() {
	if !l.viewsStale {
		return
	}
	began := time.Now()
	compiled, err := l.Loop()
	if err == nil && began.Before(l.viewsDue) && !viewsAwaited(compiled, l.State) {
		return
	}
	l.viewsStale = err != nil || view.Write(l.Folder, compiled, l.State) != nil
	l.viewsDue = time.Now().Add(max(time.Second, 50*time.Since(began)))
}

// viewsAwaited reports whether the run has come to rest, which includes an external
// dispatch, or has opened a dispatch that one of the loop's checks may look up in run.json.
func viewsAwaited(l *loop.Loop, s *machine.State) bool {
	if s.Phase() != machine.Running {
		return true
	}
	v := s.Dispatch()
	if v == nil {
		return false
	}
	return v.Dispatch <= eagerDispatches || check.Own(l.Artifact(l.Node(v.Node).Writes).Guard) ||
		slices.ContainsFunc(l.Nodes, func(n *loop.Node) bool { return check.Own(n.OnEnter) })
}
