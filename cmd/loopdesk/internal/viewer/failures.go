package viewer

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// failedItem is an item of a list that went wrong, and where to read why.
type failedItem struct {
	Item  string `json:"item"`
	Count int    `json:"count"` // how many items its list has
	Visit int    `json:"visit"`
	Run   string `json:"run,omitempty"` // the child that worked on it
}

// failedItems returns the children that failed, and the items for which a node failed and did not succeed later.
func failedItems(s engine.Snapshot) []failedItem {
	type step struct {
		list, item, node string
	}
	seen := map[step]bool{}
	var failed []failedItem
	for _, v := range slices.Backward(s.Visits) {
		if v.Item == nil || v.Child > 0 || v.EndedAt.IsZero() {
			continue
		}
		item := itemOf(v)
		key := step{v.Item.List, item, v.Node}
		if seen[key] {
			continue
		}
		seen[key] = true
		if !v.Failed() {
			continue
		}
		if last := len(failed) - 1; last >= 0 && failed[last].Item == item {
			failed = failed[:last] // The earlier failure is the likelier cause.
		}
		failed = append(failed, failedItem{Item: item, Count: v.Item.Count, Visit: v.Index})
	}
	slices.Reverse(failed)
	for _, c := range s.Children {
		if c.State == engine.ChildFailed || c.State == engine.ChildUnmerged && s.Visit(c.Visit).Failed() {
			failed = append(failed, failedItem{Item: c.Item.String(), Count: c.Item.Count, Visit: c.Visit, Run: c.Run})
		}
	}
	return failed
}
