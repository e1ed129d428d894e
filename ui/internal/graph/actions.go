package graph

import "github.com/loopdesk/loopdesk/ui/internal/action"

// Actions returns the pane's actions, in the scope of the tab that shows it.
func (p *Pane) Actions(scope action.Scope) action.Table {
	plain := func(name, key string, do func()) action.Action {
		return action.Action{Name: name, Keys: []string{key}, Do: do}
	}
	page := func() int { return max(p.view().height-1, 1) }
	table := action.Table{
		{Name: "Go along the edge", Keys: []string{"Right"}, Hint: "Along", Disabled: p.cannotLeave, Do: p.forward},
		{Name: "Go back along the edge", Keys: []string{"Left"}, Hint: "Back", Disabled: p.cannotReturn, Do: p.back},
		{Name: "Choose an edge out", Keys: []string{"Tab"}, Hint: "Edge", Disabled: p.cannotChoose, Do: func() { p.cycleEdge(p.edgesOut(), false) }},
		{Name: "Choose an edge in", Keys: []string{"Shift-Tab"}, Disabled: p.cannotReturn, Do: func() { p.cycleEdge(p.edgesIn(), true) }},
		{Name: "Show more detail", Keys: []string{"+"}, Hint: "More", Disabled: p.cannotShowMore, Do: func() { p.changeLevel(1) }},
		{Name: "Show less detail", Keys: []string{"-"}, Hint: "Less", Disabled: p.cannotShowLess, Do: func() { p.changeLevel(-1) }},
		plain("Fit the detail to the pane", "=", p.fitLevel),
		{Name: "Fold or unfold the instance", Keys: []string{"z"}, Hint: "Fold", Disabled: p.cannotFold, Do: p.toggleFold},
		{Name: "Fold or unfold all instances", Keys: []string{"Z"}, Disabled: p.cannotFoldAll, Do: p.toggleAllFolds},
		plain("Select the node above", "Up", func() { p.selectNeighbour(-1) }),
		plain("Select the node below", "Down", func() { p.selectNeighbour(1) }),
		plain("Select the first node", "Home", func() { p.selectIndex(0) }),
		plain("Select the last node", "End", func() { p.selectIndex(len(p.laidOut().Boxes) - 1) }),
		plain("Scroll the graph up", "Shift-Up", func() { p.scroll(0, -1) }),
		plain("Scroll the graph down", "Shift-Down", func() { p.scroll(0, 1) }),
		plain("Scroll the graph left", "Shift-Left", func() { p.scroll(-stepColumns, 0) }),
		plain("Scroll the graph right", "Shift-Right", func() { p.scroll(stepColumns, 0) }),
		plain("Scroll the graph a page up", "PgUp", func() { p.scroll(0, -page()) }),
		plain("Scroll the graph a page down", "PgDn", func() { p.scroll(0, page()) }),
	}
	for i := range table {
		table[i].Scope = scope
	}
	return table
}
