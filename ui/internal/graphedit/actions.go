package graphedit

import (
	"cmp"
	"slices"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// The keys of the actions that the menu and the hints refer to.
const (
	addKey    = "a"
	deleteKey = "d"
	menuKey   = "m"
)

// Actions returns what the user can do to the loop from its graph.
func (e *Editor) Actions() action.Table {
	onText := func(do func(*code.Pane)) func() {
		return func() {
			_, file := e.files.Loop()
			do(file)
		}
	}
	table := action.Table{
		{Name: "Add a node after this one or on this edge", Keys: []string{addKey, "Insert"}, Hint: "Add", Do: e.addNode},
		{Name: "Edit the node's fields", Keys: []string{"e"}, Hint: "Edit", Disabled: e.needsNode, Do: e.editFields},
		{Name: "Add an edge", Keys: []string{"c"}, Hint: "Connect", Disabled: e.needsNode, Do: func() { e.addEdge(e.pane.Selected(), "") }},
		{Name: "Lead an edge elsewhere", Keys: []string{"l"}, Disabled: e.needsEdge, Do: func() { e.withEdge("Lead which edge elsewhere?", e.chooseNewTarget) }},
		{Name: "Remove an edge", Keys: []string{"x"}, Disabled: e.needsEdge, Do: func() { e.withEdge("Remove which edge?", e.removeEdge) }},
		{Name: "Rename the node", Keys: []string{"r"}, Disabled: e.needsNode, Do: e.rename},
		{Name: "Make the node the entry", Keys: []string{"s"}, Disabled: e.needsNode, Do: e.makeEntry},
		{Name: "Delete the node and reconnect, or remove this edge", Keys: []string{deleteKey, "Delete"}, Disabled: e.needsNode, Do: e.deleteSelection},
		{Name: "Add a node that no edge leads to", Keys: []string{"A"}, Do: func() { e.chooseKind(unconnected("")) }},
		{Name: "Undo in the loop", Keys: []string{"Ctrl-Z", "u"}, Do: onText((*code.Pane).Undo)},
		{Name: "Redo in the loop", Keys: []string{"Ctrl-Y", "U"}, Do: onText((*code.Pane).Redo)},
		{Name: "Open the graph's menu", Keys: []string{menuKey}, Hint: "Menu", Do: e.openMenuByKey},
	}
	for i, a := range table {
		table[i].Scope, table[i].Do = e.scope, func() { e.whenIdle(a.Do) }
		table[i].Disabled = func() string { return cmp.Or(e.WhileChoosing(), a.DisabledReason()) }
	}
	return append(table, action.Action{
		Name: "Stop choosing a target", Keys: []string{"Esc"}, Scope: e.scope, Hint: "Cancel", Disabled: e.unlessChoosing, Do: e.cancelChoice,
	})
}

// whenIdle calls do, unless the graph is still behind an edit: the selection would not be what the user means.
func (e *Editor) whenIdle(do func()) {
	if e.working || e.undrawn {
		e.window.Say(themes.Warning, "The last edit is still under way. Try again once the graph shows it.")
		return
	}
	e.stopChoosing()
	do()
}

func (e *Editor) needsNode() string {
	switch id := e.pane.Selected(); {
	case id == "":
		return "no node is selected"
	case e.pane.IsGhost(id):
		return id + " does not exist yet: " + addKey + " creates it"
	case e.pane.Folded(id):
		return "these nodes are folded: z unfolds them"
	}
	return ""
}

func (e *Editor) needsEdge() string {
	if _, chosen := e.pane.SelectedEdge(); chosen {
		return ""
	}
	if why := e.needsNode(); why != "" {
		return why
	}
	if len(e.edgesOf(e.pane.Selected())) == 0 {
		return "no edge leaves this node"
	}
	return ""
}

// openMenuByKey opens the menu at the selected node, or in the pane's corner if that is out of sight.
func (e *Editor) openMenuByKey() {
	area := widget.RectOf(e.pane.GetRect())
	for y := area.Y + area.H - 1; y >= area.Y; y-- {
		for x := area.X; x < area.X+area.W; x++ {
			if id, ok := e.pane.NodeAt(x, y); ok && id == e.pane.Selected() {
				e.openMenu(x+2, y)
				return
			}
		}
	}
	e.openMenu(area.X+1, area.Y)
}

// openMenu lists the actions that apply to the selection, with names that say what they would do to it.
func (e *Editor) openMenu(x, y int) {
	title, names := e.pane.Selected(), map[string]string{addKey: "Add a node after this one", deleteKey: "Delete the node and reconnect"}
	hidden := []string{menuKey}
	edge, onEdge := e.pane.SelectedEdge()
	switch {
	case onEdge:
		title = edgeText(edge)
		names = map[string]string{addKey: "Add a node on this edge", "l": "Lead this edge elsewhere", "x": "Remove this edge"}
		hidden = append(hidden, "e", "c", "r", "s", deleteKey)
	case title == "":
		title, names[addKey] = "Loop", "Add a node"
		hidden = append(hidden, "A")
	case e.pane.IsGhost(title):
		names[addKey] = "Create this node"
	}
	var entries action.Table
	for _, a := range e.Actions() {
		if name, ok := names[a.Keys[0]]; ok {
			a.Name = name
		}
		if a.DisabledReason() == "" && !slices.Contains(hidden, a.Keys[0]) {
			a.Scope = action.Everywhere
			entries = append(entries, a)
		}
	}
	e.window.OpenDialog(dialog.Menu(title, x, y, entries))
}

// EmptyText is what a graph that has no nodes says.
const EmptyText = "This loop has no nodes yet.\n\nIn this pane, press " + addKey + " to add the first one, or click the right button."
