package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// childFile is the outline of a subloop's loop file. An outline is there even while that file has errors.
type childFile struct {
	source
	root *outline.Value // nil if the file cannot be read, which is among the problems
}

// childInput is an input that a subloop's loop file declares.
type childInput struct {
	name, declaration *outline.Value
	required          bool
}

func (d *Document) isSubloop(id string) bool { return d.isKind(id, loop.Subloop) }

func (d *Document) hasList(id string) bool {
	v := d.root.Get("nodes").Get(id)
	return v.Get("items") != nil || v.Get("tasks") != nil
}

func (p *place) isChildFile() bool {
	return !p.isKey && p.field.Name == "loop" && p.value.Text != ""
}

// subloopAt returns the subloop in which the place lies at those keys, or nil. The node may be in a template.
func (p *place) subloopAt(keys ...string) *outline.Value {
	if !p.is(append([]string{"nodes", "*"}, keys...)...) && !p.is(append([]string{"templates", "*", "nodes", "*"}, keys...)...) {
		return nil
	}
	owner := p
	for len(owner.path) > len(p.path)-len(keys) {
		owner = owner.in
	}
	if owner.value.Get("type").String() != string(loop.Subloop) {
		return nil
	}
	return owner.value
}

func (d *Document) childOf(subloop *outline.Value) childFile {
	s, err := d.readFile(subloop.Get("loop").String())
	if err != nil {
		return childFile{}
	}
	return childFile{s, outline.Read(s.text)}
}

// inputs lists the child's inputs, the required ones first.
func (c childFile) inputs() (inputs []childInput) {
	for _, group := range []string{"required", "optional"} {
		for _, v := range c.root.Get("inputs").Get(group).Elements() {
			if name := cmp.Or(v.Get("name"), v); isName(name.Text) {
				inputs = append(inputs, childInput{name, v, group == "required" && v.Get("default") == nil})
			}
		}
	}
	return inputs
}

func (in childInput) describe() string {
	text := "An optional input of the children"
	if in.required {
		text = "A required input of the children"
	}
	if description := strings.Join(strings.Fields(in.declaration.Get("description").String()), " "); description != "" {
		text += ": " + description
	}
	return text
}

// inputAt returns the child's input that an entry of with gives, if the place is the key or the value of one.
func (d *Document) inputAt(p *place) (childFile, childInput, bool) {
	if p == nil || p.subloopAt("with", "*") == nil {
		return childFile{}, childInput{}, false
	}
	child := d.childOf(p.subloopAt("with", "*"))
	for _, in := range child.inputs() {
		if in.name.Text == p.key.Text {
			return child, in, true
		}
	}
	return child, childInput{}, false
}

// childValueOptions lists the values that a subloop's loop file allows at a place: the choices of an input, or the agents.
func (d *Document) childValueOptions(p *place) (options []option) {
	if _, in, ok := d.inputAt(p); ok {
		for _, choice := range in.declaration.Get("choices").Elements() {
			if isName(choice.Text) {
				options = append(options, option{word: choice.Text, detail: "A choice of " + in.name.Text})
			}
		}
	}
	if subloop := p.subloopAt(agent); subloop != nil {
		for _, declared := range d.childOf(subloop).root.Get("agents").Entries() {
			options = append(options, option{word: declared.Key.Text, detail: "An agent of the children's loop"})
		}
		for _, name := range loop.BuiltInAgents() {
			options = append(options, option{word: name, detail: agent})
		}
	}
	return options
}

// resultOptions completes the path after {{nodes.SUBLOOP.json. closer follows a word that ends the name.
func (d *Document) resultOptions(id string, path []string, closer string) (options []option) {
	if d.hasList(id) {
		switch {
		case len(path) == 0:
			return []option{{"0", "The result of the first item", "0."}}
		case len(path) == 1:
			return []option{
				{"item", "The item's text", "item" + closer},
				{"run", "The id of its child's run", "run" + closer},
				{"status", "ok, failed, unmerged, skipped or cancelled", "status" + closer},
				{"outputs", "The outputs of its child", "outputs."},
				{"branch", "The branch of its child", "branch" + closer},
			}
		case path[1] != "outputs":
			return nil
		}
		path = path[2:]
	}
	for _, p := range d.childOf(d.root.Get("nodes").Get(id)).root.Get("outputs").Entries() {
		if len(path) == 0 && isName(p.Key.Text) {
			options = append(options, option{p.Key.Text, "An output of the children's loop", p.Key.Text + closer})
		}
	}
	return options
}

// taskOptions completes the word after {{nodes.ID.item. for a task list. It returns nil for any other name.
func (d *Document) taskOptions(written []string, closer string) []option {
	if len(written) != 3 || written[0] != "nodes" || written[2] != "item" || d.root.Get("nodes").Get(written[1]).Get("tasks") == nil {
		return nil
	}
	return []option{{"title", "The task's title", "title" + closer}, {"id", "The task's id", "id" + closer}}
}

// withoutForeignItems leaves out the item and the index of a subloop, unless the place is one that it renders for each child.
func (d *Document) withoutForeignItems(p *place, written []string, options []option) []option {
	if len(written) != 2 || written[0] != "nodes" || !d.isSubloop(written[1]) {
		return options
	}
	id := written[1]
	if p.is("nodes", id, "with", "*") || p.is("nodes", id, agent) || p.is("nodes", id, "merge", "verify") {
		return options
	}
	return slices.DeleteFunc(options, func(o option) bool { return o.word == "item" || o.word == "index" })
}
