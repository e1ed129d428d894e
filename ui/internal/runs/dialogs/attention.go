package dialogs

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Waiting returns the number of runs that need a person.
func (p *Presenter) Waiting() int { return len(p.waiting) }

// NeedYou says that n runs need a person.
func NeedYou(n int) string {
	if n == 1 {
		return "◆ 1 run needs you"
	}
	return "◆ " + widget.Count(n, "run") + " need you"
}

// Alert returns what the header says: how many runs need a person, or else where the current one stands.
func (p *Presenter) Alert() widget.Row {
	var row widget.Row
	r := p.tracker.Current()
	if r != nil && len(r.Documents.Changes) > 0 {
		row = widget.Styled(themes.Error, "✗ "+widget.Count(len(r.Documents.Changes), "frozen file")+" changed  ")
	}
	if p.Waiting() > 0 {
		return row.Add(themes.Waiting, NeedYou(p.Waiting())+" (F2)")
	} else if r != nil {
		return append(row, display.Summary(r))
	}
	return row
}

// announceWaits tells the terminal of each wait that has begun since the folder was first read.
func (p *Presenter) announceWaits() {
	all, _ := p.tracker.Listings() // The Runs tab shows the error.
	announced := map[string]string{}
	for _, l := range all {
		// A child is read by its own watch and by the folder's, and the one that lags must not announce a wait again.
		if l.Err == nil && l.Snapshot.Parent != nil && !l.Snapshot.Finished() {
			announced[l.Dir] = p.announced[l.Dir]
		}
	}
	p.waiting = slices.DeleteFunc(all, func(l engine.Listing) bool { return !p.needsPerson(l) })
	for _, l := range p.waiting {
		snap := l.Snapshot
		announced[l.Dir] = fmt.Sprint(snap.Phase(), len(snap.History), len(snap.Visits), snap.Requests)
		stepped := snap.Phase() == engine.Paused && l.Dir == p.currentDir() && !slices.Contains(snap.Breakpoints, snap.At)
		if p.tracker.FolderRead() && announced[l.Dir] != p.announced[l.Dir] && !stepped {
			p.pump.Notify(fmt.Sprintf("%s needs you at %s (%s)", display.Join(" ", snap.LoopName, display.ItemOf(snap)), snap.At, snap.Condition().Label))
		}
	}
	p.announced = announced
}

func (p *Presenter) currentDir() string {
	if r := p.tracker.Current(); r != nil {
		return r.Handle.Dir()
	}
	return ""
}

// Actions lead to what needs a person.
func (p *Presenter) Actions() action.Table {
	return action.Table{{Name: "Open what needs you", Keys: []string{"F2"}, Hint: "Answer", Do: p.Attend, Disabled: func() string {
		if p.Waiting() == 0 && !p.currentRests() {
			return "no run waits for you"
		}
		return ""
	}}}
}

func (p *Presenter) currentRests() bool {
	r := p.tracker.Current()
	return r != nil && r.Snap.Phase() == engine.Resting
}

// Attend opens the dialog of a run that waits, the current one first. If none waits, a run that rests will do.
func (p *Presenter) Attend() {
	if runs.IndexOf(p.waiting, p.currentDir()) >= 0 || p.Waiting() == 0 && p.currentRests() {
		p.Present(p.tracker.Current())
	} else if r := p.tracker.Current(); len(p.waitingBelow(r)) > 0 {
		p.presentFirstChild(r)
	} else {
		p.attendNext()
	}
}

// attendNext goes on to the waiting run after the one on show, and from the last to the first.
// The children of the current run come first, and are answered without leaving it.
func (p *Presenter) attendNext() {
	below := p.waitingBelow(p.tracker.Current())
	if next := runs.IndexOf(below, p.shownDir()) + 1; next < len(below) {
		p.presentChild(below[next].Dir, true)
		return
	}
	others := slices.DeleteFunc(slices.Clone(p.waiting), func(l engine.Listing) bool { return runs.IndexOf(below, l.Dir) >= 0 })
	if len(others) > 0 {
		p.Enter(others[(runs.IndexOf(others, p.currentDir())+1)%len(others)].Dir)
	} else if len(below) > 0 {
		p.presentChild(below[0].Dir, true)
	}
}

// Enter shows the run in that folder with its loop, and with its dialog if it waits.
func (p *Presenter) Enter(dir string) {
	p.tracker.Load(dir, func(handle *engine.Run, snap engine.Snapshot) {
		p.OpenRun(handle, snap, func() { p.Present(p.tracker.Current()) })
	})
}

// nextRunAction returns the key that leads from one run's dialog to the next.
func (p *Presenter) nextRunAction() action.Table {
	return action.Table{{Name: "Next run", Keys: []string{"F2"}, Hint: "Next run", Do: p.attendNext, Disabled: func() string {
		if !slices.ContainsFunc(p.waiting, func(l engine.Listing) bool { return l.Dir != p.shownDir() }) {
			return "no other run waits for you"
		}
		return ""
	}}}
}
