package loop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// gateEdgesField describes the on of a gate. Both approve and reject are required, so that a person can always say
// yes and no, and in the same words at every gate.
func gateEdgesField() field {
	return field{
		name: "on", shape: shapeObject, kinds: []Kind{Gate}, required: true,
		help: "Where each decision leads, as { approve: NODE, reject: NODE }; any other key is a further choice",
		fields: []field{
			{name: Approve, required: true, refers: nodeNames, help: "Where an approval leads"},
			{name: Reject, required: true, refers: nodeNames, help: "Where a rejection leads"},
		},
		key:  &field{shape: shapeName},
		elem: &field{refers: nodeNames, help: "Where this choice leads; it freezes nothing and needs no note"},
	}
}

// reservedChoices lists the words that mean something else in a run's history, and so cannot name a choice.
func reservedChoices() []string {
	return []string{"approved", "rejected", resume, "rejudge", "human", "fork", "supervisor", "on_cap", "on_error"}
}

func (c *compiler) gate(n *Node, v *tree.Value) {
	n.Label = cmp.Or(v.Get("label").String(), n.ID)
	n.Freezes = v.Get("freezes").Strings()
	n.Show = c.template(v.Get("show"), inText)
	on := v.Get("on")
	for _, choice := range []string{Approve, Reject} {
		c.addEdge(n, Edge{Kind: OnDecision, Label: choice}, on.Get(choice))
	}
	for _, p := range on.Entries() {
		if choice := p.Key.Text; choice != Approve && choice != Reject {
			c.checkChoice(on, p.Key)
			c.addEdge(n, Edge{Kind: OnDecision, Label: choice}, p.Value)
		}
	}
	seen := map[string]*tree.Value{}
	for _, item := range v.Get("ask").Elements() {
		if in, ok := c.input(item, "value", seen); ok {
			in.Required = item.Get("default") == nil
			n.Ask = append(n.Ask, in)
		}
	}
}

// checkChoice refuses a further choice that a person or a program could take for something else.
func (c *compiler) checkChoice(on, key *tree.Value) {
	name := strings.ToLower(key.Text)
	for _, usual := range []string{Approve, Reject} {
		if editDistance(name, usual) <= 1 || name == usual+"ed" {
			if !c.misspelt[misspeltField{on, usual}] { // Otherwise it has been reported already.
				c.fail(codeBadName, c.span(key.Range), fmt.Sprintf("the choice %q is too like %s", key.Text, usual), "remove it, or give it a name that says how it differs")
			}
			return
		}
	}
	if slices.Contains(reservedChoices(), name) {
		c.fail(codeBadName, c.span(key.Range), fmt.Sprintf("%q cannot be a choice: a run's history uses that word for another move", key.Text), "give the choice another name")
	}
}

// checkAskedValue refuses a placeholder that reads from a gate anything but the values that it asks for.
func (c *compiler) checkAskedValue(gate *Node, read outputRead) {
	var names []string
	for _, in := range gate.Ask {
		names = append(names, in.Name)
	}
	switch {
	case names == nil:
		c.fail(codeUnknownPlaceholder, read.node.span, gate.ID+" is a gate, and has no output",
			"give it an ask, or name a "+joinWithOr(kindNames(canBranch))+" node; a person's note is {{note}}")
	case read.output.text != "json":
		c.fail(codeUnknownPlaceholder, read.output.span, gate.ID+" is a gate, and has no "+read.output.text, "use json."+names[0]+" for a value that it asks for; a person's note is {{note}}")
	case len(read.path) == 0:
	case !slices.Contains(names, read.path[0].text):
		c.reportUnknown(codeUnknownPlaceholder, read.path[0], fmt.Sprintf("%s asks for no value %q", gate.ID, read.path[0].text), names, "add it to ask, or use "+joinWithOr(names))
	case len(read.path) > 1:
		c.fail(codeUnknownPlaceholder, read.path[1].span, fmt.Sprintf("%s is text, and has no %s", read.path[0].text, read.path[1].text), "end it after "+read.path[0].text)
	}
}
