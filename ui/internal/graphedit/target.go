package graphedit

import (
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/code"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// targetChoice is the state of the graph while the user chooses where an edge leads.
type targetChoice struct {
	edge  looseEdge
	file  *code.Pane
	typed []rune
	match int // which of the matches for the typed text is meant
}

// target is a place that an edge can lead to.
type target struct {
	name  string
	isNew bool
}

func (e *Editor) chooseTarget(edge looseEdge) {
	_, file := e.files.Loop()
	e.choosing = &targetChoice{edge: edge, file: file}
	e.pane.Select("") // This lets go of a chosen edge, which the arrows would follow.
	e.pane.Select(edge.from)
}

func (e *Editor) stopChoosing() { e.choosing = nil }

// cancelChoice stops choosing, and selects the edge's own node again.
func (e *Editor) cancelChoice() {
	e.files.SelectNode(e.choosing.edge.from)
	e.stopChoosing()
}

// Choosing reports whether the user is choosing where an edge leads.
func (e *Editor) Choosing() bool { return e.choosing != nil }

// WhileChoosing is the Disabled function of an action whose key means something else while a target is chosen.
func (e *Editor) WhileChoosing() string {
	if e.Choosing() {
		return "an edge is waiting for its target"
	}
	return ""
}

func (e *Editor) unlessChoosing() string {
	if e.Choosing() {
		return ""
	}
	return "no edge is waiting for its target"
}

// matches returns what the typed text can mean, the likeliest first. Unless it is a whole name, the last is a new node.
func (e *Editor) matches() []target {
	typed, names := string(e.choosing.typed), []string{}
	for _, n := range e.files.Nodes() {
		names = append(names, n.ID)
	}
	names = append(names, park)
	if e.choosing.edge.label == "on_cap" {
		names = append(names, "abort")
	}
	var found []target
	if slices.Contains(names, typed) {
		found = append(found, target{name: typed})
	}
	for _, name := range names {
		if name != typed && strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) {
			found = append(found, target{name: name})
		}
	}
	if !slices.Contains(names, typed) {
		found = append(found, target{name: typed, isNew: true})
	}
	return found
}

// meant returns the target that Enter would take.
func (e *Editor) meant() target {
	if len(e.choosing.typed) == 0 {
		return target{name: e.pane.Selected()}
	}
	found := e.matches()
	return found[e.choosing.match%len(found)]
}

// InterceptKey handles a key while a target is being chosen, and reports whether it did. It leaves the keys that move
// through the graph to the pane. Any other key calls the choice off before it acts.
func (e *Editor) InterceptKey(event *tcell.EventKey) bool {
	e.dropAbandonedChoice()
	choice := e.choosing
	if choice == nil {
		return event.Key() == tcell.KeyEscape // One Esc too many, after a dialog, needs no warning.
	}
	switch name := action.KeyName(event); {
	case name == "Esc":
		e.cancelChoice()
		return true
	case name == "Enter":
		e.takeTarget(e.meant())
		return true
	case name == "Tab" && len(choice.typed) > 0:
		choice.match++
	case event.Key() == tcell.KeyBackspace || event.Key() == tcell.KeyBackspace2:
		choice.typed, choice.match = choice.typed[:max(len(choice.typed)-1, 0)], 0
	case event.Key() == tcell.KeyRune && !widget.IsShortcut(event) && event.Modifiers()&tcell.ModAlt == 0:
		choice.typed, choice.match = append(choice.typed, event.Rune()), 0
	case slices.Contains([]string{"Up", "Down", "Left", "Right", "Home", "End", "PgUp", "PgDn", "Tab"}, strings.TrimPrefix(name, "Shift-")):
		choice.typed = nil
		return false
	default:
		e.stopChoosing()
		return false
	}
	if meant := e.meant(); e.node(meant.name) != nil {
		e.pane.Select(meant.name)
	} else {
		e.pane.Select(choice.edge.from)
	}
	return true
}

func (e *Editor) takeTarget(to target) {
	if to.name == "" {
		e.window.Say(themes.Warning, "Select a node, or type its name.")
		return
	}
	edge := e.choosing.edge
	e.cancelChoice()
	if to.isNew {
		e.connectToNew(edge, to.name)
	} else {
		e.connect(edge, to.name)
	}
}

// dropAbandonedChoice ends the choice of a target if the user has gone to another pane or another loop.
func (e *Editor) dropAbandonedChoice() {
	if _, file := e.files.Loop(); e.choosing != nil && (file != e.choosing.file || !e.pane.HasFocus()) {
		e.stopChoosing()
	}
}

// Hint returns the line that the graph's footer shows about a choice or a drag that is under way, or "".
func (e *Editor) Hint() string {
	e.dropAbandonedChoice()
	if e.choosing == nil {
		return e.mouse.hint
	}
	typed, meant := string(e.choosing.typed), e.meant()
	start := e.choosing.edge.label + " → "
	switch {
	case typed == "":
		return start + meant.name + "? Pick or type a node, then Enter"
	case meant.isNew:
		return start + typed + "▏ Enter makes a new node"
	case len(e.matches()) > 1:
		return start + typed + "▏ Enter takes " + meant.name + ", Tab another"
	}
	return start + typed + "▏ Enter takes it"
}
