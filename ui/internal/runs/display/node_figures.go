package display

import (
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// nodeTotal is what a node has taken in all its visits.
type nodeTotal struct {
	time  time.Duration
	timed bool // it has made a call, however short
	cost  engine.Usage
}

// nodeTotals sums up a run's visits by node, with the calls under way. A parallel or a subloop also gets the cost of
// the visits inside it.
func nodeTotals(snap engine.Snapshot) map[string]nodeTotal {
	totals := map[string]nodeTotal{}
	for _, v := range snap.Visits {
		if v.WasSkipped() {
			continue
		}
		total := totals[v.Node].plus(v.Usage)
		if v.Kind == loop.Subloop {
			total.time, total.timed = total.time+subloopElapsed(snap, v), true
		} else if v.Launched() || v.Kind == loop.Parallel {
			total.time, total.timed = total.time+Elapsed(snap, v), true
		}
		totals[v.Node] = total
		if v.Parent > 0 {
			parent := snap.Visit(v.Parent).Node
			totals[parent] = totals[parent].plus(v.Usage)
		}
	}
	return totals
}

func (t nodeTotal) plus(u engine.Usage) nodeTotal {
	t.cost.CostUSD += u.CostUSD
	t.cost.CostUnknown = t.cost.CostUnknown || u.CostUnknown
	return t
}

// String returns the time and the cost, as in "3m10s · $0.42". It leaves out what the node does not have.
func (t nodeTotal) String() string {
	if !t.timed {
		return nodeCost(t.cost)
	}
	return Join(" · ", Duration(t.time), nodeCost(t.cost))
}

// nodeCost is like ShortCost, but says what is unknown, since a node has no column heading.
func nodeCost(u engine.Usage) string {
	if u.CostUSD == 0 {
		return u.Cost()
	}
	return ShortCost(u)
}

// subloopElapsed returns the time since a subloop's visit began. Its calls are in the journals of its children, so this
// is time by the clock. It stands still while nothing drives the run, or while the run waits for a person.
func subloopElapsed(snap engine.Snapshot, v *engine.Visit) time.Duration {
	switch {
	case !v.EndedAt.IsZero():
		return v.EndedAt.Sub(v.StartedAt)
	case snap.Driven && snap.End == nil && !snap.Phase().Waits():
		return max(time.Since(v.StartedAt), 0)
	}
	return snap.UpdatedAt.Sub(v.StartedAt)
}
