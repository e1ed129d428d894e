package stream

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// printChildNeeds prints what the children have come to need while the run goes on.
// It reads a waiting child only when that child has changed.
func (p *Printer) printChildNeeds(ctx context.Context, s engine.Snapshot) {
	if p.only != "" || s.OpenSubloop() == nil || s.End != nil || s.Phase().Waits() && (p.Leaves || !s.Driven) {
		return // Waiting lists all the needs of a run that is left.
	}
	p.printWaitingChildren(ctx, p.run, s)
	if time.Since(p.workersRead) < workerPace {
		return
	}
	p.workersRead = time.Now()
	for _, w := range p.workers.Read(p.run, s) {
		p.printRequests(ctx, w.Run, w.Now)
		p.printWaitingChildren(ctx, w.Run, w.Now)
	}
}

func (p *Printer) printWaitingChildren(ctx context.Context, r *engine.Run, s engine.Snapshot) {
	for _, c := range s.ChildrenOf(s.OpenSubloop()) {
		if c.State != engine.ChildWaiting || p.waiting[c.Run] == c {
			continue
		}
		p.waiting[c.Run] = c
		child, err := r.Relative(c.Run)
		var now engine.Snapshot
		if err == nil {
			now, err = child.Snapshot()
		}
		if err != nil {
			p.out.say("! " + err.Error())
		} else if now.Phase().Waits() || now.End != nil { // Otherwise it has its answer already.
			needs, _ := child.Needs(ctx, now) // After an error a need only lacks its details.
			p.printNewNeeds(needs)
		}
	}
}

// printRequests prints the new requests of a run's agents, and reports whether there were any.
func (p *Printer) printRequests(ctx context.Context, r *engine.Run, s engine.Snapshot) bool {
	if len(s.Requests) == 0 || p.requested[s.ID] == s.Seq {
		return false
	}
	p.requested[s.ID] = s.Seq
	needs, _ := r.Needs(ctx, s) // After an error a need only lacks its diff.
	return p.printNewNeeds(slices.DeleteFunc(needs, func(n engine.Need) bool { return n.Request == 0 || n.Run != s.ID }))
}

// printNewNeeds prints those of the needs that it has not printed before, and reports whether there were any.
func (p *Printer) printNewNeeds(needs []engine.Need) bool {
	needs = slices.DeleteFunc(needs, func(n engine.Need) bool { return p.told[n.ID] })
	for _, n := range needs {
		p.told[n.ID] = true
	}
	if len(needs) > 0 && p.only == "" {
		p.out.say(strings.Join(NeedLines(namingOthers(p.id, needs)), "\n"))
	}
	return len(needs) > 0
}

// namingOthers begins the heading of each need that is not of the run with that id with the id of its own run.
func namingOthers(id string, needs []engine.Need) []engine.Need {
	for i, n := range needs {
		if n.Run != id {
			needs[i].Heading = fmt.Sprintf("%s: %s", n.Run, n.Heading)
		}
	}
	return needs
}
