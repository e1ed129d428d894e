package viewer

import (
	"cmp"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// failedItem is an item of a list that went wrong, and where to read why.
type failedItem struct {
	Item  string `json:"item"`
	Count int    `json:"count"` // how many items its list has
	Visit int    `json:"visit"`
	Run   string `json:"run,omitempty"` // the child that worked on it
}

// failedItems returns the items that were reverted or whose last step failed, and the children that failed.
func failedItems(s engine.Snapshot) []failedItem {
	var failed []failedItem
	current := map[string]*attempt{} // by the id of the each
	for _, v := range s.Visits {
		if v.Kind != loop.Each {
			if v.Item != nil && v.Child == 0 && current[v.Item.List] != nil {
				current[v.Item.List].add(v)
			}
			continue
		}
		before := current[v.Node]
		isTakenAgain := before != nil && v.Item != nil && v.Item.Index == before.item.Index
		if before != nil && before.failed && !isTakenAgain {
			cause := cmp.Or(before.lastFailure, before.lastStep)
			failed = append(failed, failedItem{Item: before.item.String(), Count: before.item.Count, Visit: cause})
		}
		current[v.Node] = nil
		if v.Item != nil {
			current[v.Node] = &attempt{item: v.Item}
		}
	}
	for _, c := range s.Children {
		if c.State == engine.ChildFailed || c.State == engine.ChildUnmerged && s.Visit(c.Visit).Failed() {
			failed = append(failed, failedItem{Item: c.Item.String(), Count: c.Item.Count, Visit: c.Visit, Run: c.Run})
		}
	}
	return failed
}

// attempt is the work on one item of an each.
type attempt struct {
	item                        *engine.Item
	failed, committed, reverted bool
	lastStep, lastFailure       int // indexes of visits
}

func (a *attempt) add(v *engine.Visit) {
	if v.Failed() && isWork(v) {
		a.lastFailure = v.Index
	}
	if v.Parent > 0 || !isWork(v) && v.Kind != loop.Parallel {
		return
	}
	a.lastStep = v.Index
	switch {
	case v.Kind == loop.Revert:
		a.reverted = true
	case v.Kind == loop.Commit && !v.Failed():
		a.reverted, a.committed = false, true
	}
	a.failed = a.reverted || v.Failed() && !a.committed
}
