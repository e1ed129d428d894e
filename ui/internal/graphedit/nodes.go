package graphedit

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// nameField is the form's field for a new node's id. The space keeps it apart from any field of the file.
const nameField = "node name"

var kindHelp = map[loop.Kind]string{
	loop.Prompt:   "Call an agent",
	loop.Command:  "Run a shell command",
	loop.Gate:     "Wait for a person's decision",
	loop.Stop:     "End the run",
	loop.Each:     "Go through a list",
	loop.Parallel: "Run nodes at the same time",
	loop.Commit:   "Commit the work",
	loop.Revert:   "Take an attempt back",
	loop.If:       "Branch on a condition",
	loop.Subloop:  "Run another loop",
}

// placement says where a new node goes.
type placement struct {
	where string // such as " after plan"
	name  string // the node's id, if that is settled already
	steps func(id string, kind loop.Kind) []step
}

func after(node string) placement {
	return placement{where: " after " + node, steps: func(id string, kind loop.Kind) []step {
		return []step{func(d *assist.Document) (assist.Change, error) { return d.AddNodeAfter(node, id, kind) }}
	}}
}

// unconnected places a node without changing any edge. If name is that of a ghost, its edges lead to the node.
func unconnected(name string) placement { return placement{name: name, steps: after("").steps} }

func onEdge(edge graph.Edge) placement {
	return placement{where: " on " + edgeText(edge), steps: func(id string, kind loop.Kind) []step {
		return []step{func(d *assist.Document) (assist.Change, error) {
			return d.AddNodeOnEdge(edge.From, d.EdgeName(edge.From, edge.Label, edge.To), id, kind)
		}}
	}}
}

// addNode adds a node at the selection.
func (e *Editor) addNode() {
	id := e.pane.Selected()
	edge, chosen := e.pane.SelectedEdge()
	switch {
	case chosen:
		e.chooseKind(onEdge(edge))
	case id == "" || e.pane.IsGhost(id):
		e.chooseKind(unconnected(id))
	default:
		e.chooseKind(after(id))
	}
}

func (e *Editor) chooseKind(place placement) {
	path, _ := e.files.Loop()
	var choices []dialog.Choice
	for _, kind := range assist.New(path, "", nil).NodeKinds() {
		choices = append(choices, dialog.Choice{
			Name: kind.Traits().Glyph + " " + string(kind), Detail: kindHelp[kind], Do: func() { e.describeNewNode(place, kind) },
		})
	}
	e.window.OpenDialog(dialog.Pick("Add "+cmp.Or(place.name, "a node")+place.where, choices))
}

// describeNewNode asks for the name and the fields of a node, and only then adds it, so that it is one undo step.
func (e *Editor) describeNewNode(place placement, kind loop.Kind) {
	title, wanted, id := "New "+string(kind)+" node"+place.where, e.newEdit("", ""), place.name
	if place.name != "" {
		title = "New " + string(kind) + " node " + place.name + place.where
	}
	e.openForm(title, func(texts snapshot) ([]dialog.FormField, error) {
		var fields []dialog.FormField
		if place.name == "" {
			id = texts.document().FreeName(kind)
			fields = []dialog.FormField{{Name: nameField, Text: id, Suggested: true, Help: "The name by which edges lead to the node: letters, digits, _ and -"}}
		}
		if err := texts.take(place.steps(id, kind)); err != nil {
			return nil, err
		}
		own, err := texts.document().NodeFields(id)
		if len(fields) > 0 {
			fields[0].LeadsOn = slices.ContainsFunc(own, func(f assist.NodeField) bool { return f.Usual || f.Required })
		}
		return append(fields, formFields(own, true)...), err
	}, func(changed map[string]string) edit {
		wanted.landOn = id
		if name, ok := changed[nameField]; ok {
			wanted.landOn = strings.TrimSpace(name)
			delete(changed, nameField)
		}
		wanted.steps = append(place.steps(wanted.landOn, kind), setFields(wanted.landOn, changed)...)
		return wanted
	})
}

func (e *Editor) editFields() {
	id := e.pane.Selected()
	title, wanted := "Edit "+id, e.newEdit(id, "")
	if n := e.node(id); n != nil && n.Kind != "" {
		title = "Edit the " + string(n.Kind) + " node " + id
	}
	e.openForm(title, func(texts snapshot) ([]dialog.FormField, error) {
		fields, err := texts.document().NodeFields(id)
		return formFields(fields, false), err
	}, func(changed map[string]string) edit {
		wanted.steps = setFields(id, changed)
		return wanted
	})
}

func setFields(id string, changed map[string]string) []step {
	if len(changed) == 0 {
		return nil
	}
	return []step{func(d *assist.Document) (assist.Change, error) { return d.SetFields(id, changed) }}
}

// openForm shows a form at once, so that it gets the keys that are typed ahead, and reads its fields in the background.
func (e *Editor) openForm(title string, read func(snapshot) ([]dialog.FormField, error), toEdit func(changed map[string]string) edit) {
	var form *dialog.Form
	form = dialog.NewForm(title, e.window.OpenDialog, func(changed map[string]string) { e.apply(toEdit(changed), form.Done) })
	e.form = form
	e.window.OpenDialog(form.Box)
	texts := e.snapshot()
	e.pump.Go(func(context.Context) {
		fields, err := read(texts)
		e.pump.Post(func() {
			switch {
			case !form.IsOpen():
			case err != nil:
				form.Close()
				e.sayRefusal(err)
			case len(fields) == 0:
				form.Close()
				e.apply(toEdit(nil), e.sayRefusal)
			default:
				form.SetFields(fields)
			}
		})
	})
}

// formFields puts the usual fields first. The texts of a new node are only suggestions.
func formFields(fields []assist.NodeField, isNew bool) []dialog.FormField {
	var usual, others []dialog.FormField
	for _, f := range fields {
		field := dialog.FormField{
			Name: f.Name, Help: f.Help, Text: f.Text, Choices: f.Choices, Multiline: f.Multiline, Suggested: isNew,
			Prose: f.Multiline && f.Name != "cmd" && f.Name != "message", // Those two most often have one line.
		}
		switch {
		case f.Required && f.Name == "items":
			field.IfEmpty = "required, unless tasks is given"
		case f.Required:
			field.IfEmpty = "required"
		case f.Default != "":
			field.IfEmpty = "default: " + f.Default
		}
		if f.Usual || f.Required {
			usual = append(usual, field)
		} else {
			others = append(others, field)
		}
	}
	if len(usual) > 0 && len(others) > 0 {
		others[0].Heading = widget.Count(len(others), "more field")
	}
	return append(usual, others...)
}

func (e *Editor) rename() {
	id := e.pane.Selected()
	var box *dialog.Box
	box = dialog.Prompt("Rename", "The new name of the node "+id+":", "", func(name string) {
		e.files.RenameNode(id, name, func(err error) {
			if err == nil {
				e.undrawn, e.landOn = true, name
			}
			box.Done(err)
		})
	})
	e.window.OpenDialog(box)
}

func (e *Editor) makeEntry() {
	id := e.pane.Selected()
	e.apply(e.newEdit(id, "Runs now start at "+id+".", func(d *assist.Document) (assist.Change, error) { return d.SetEntry(id) }), e.sayRefusal)
}

// deleteSelection removes the chosen edge or, if there is none, the selected node.
func (e *Editor) deleteSelection() {
	if edge, chosen := e.pane.SelectedEdge(); chosen {
		e.removeEdge(edge)
		return
	}
	id := e.pane.Selected()
	e.apply(e.newEdit(e.neighbour(id), "Deleted "+id+". Ctrl-Z brings it back.", func(d *assist.Document) (assist.Change, error) {
		return d.DeleteNode(id)
	}), e.sayRefusal)
}

// neighbour returns the node to select once id is gone: one that leads to it, or else any other.
func (e *Editor) neighbour(id string) string {
	other := ""
	for _, n := range e.files.Nodes() {
		if n.ID == id {
			continue
		}
		if slices.ContainsFunc(n.Edges, func(edge loop.Edge) bool { return edge.To == id }) {
			return n.ID
		}
		other = cmp.Or(other, n.ID)
	}
	return other
}
