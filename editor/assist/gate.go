package assist

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// valueNamePattern finds the gate and the name in a placeholder that may read a value which a gate asks for.
var valueNamePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\{\{\{? *nodes\.([\pL\p{Nd}_-]+)\.(?:this_item\.|any_item\.)?json\.([\pL\p{Nd}_-]+)\?? *\}\}`)
})

// valueOf returns the noun for the values that a gate asks for. Each gate has names of its own.
func valueOf(gate string) string { return gate + " value" }

// choiceOf returns the noun for a gate's choices other than approve and reject.
func choiceOf(gate string) string { return gate + " choice" }

func (d *Document) isKind(id string, kind loop.Kind) bool {
	return d.root.Get("nodes").Get(id).Get("type").String() == string(kind)
}

func (d *Document) isGate(id string) bool { return d.isKind(id, loop.Gate) }

// gateMentionsAt returns the mentions of a gate's values and further choices at a place.
func (d *Document) gateMentionsAt(p *place) []mention {
	v := p.value
	isFurther := func(choice string) bool { return choice != loop.Approve && choice != loop.Reject }
	declaration := func(noun string) []mention {
		return []mention{{symbol: symbol{noun, v.Text}, start: v.Start, end: v.End, declares: true}}
	}
	switch id, edge, _ := strings.Cut(v.Text, "."); {
	case p.field == nil || v.Kind != outline.Scalar || v.Text == "" || p.field.Form == loop.FormList:
	case p.isKey:
		if p.is("nodes", "*", "on", "*") && d.isGate(p.path[1]) && isFurther(v.Text) {
			return declaration(choiceOf(p.path[1]))
		}
	case p.is("nodes", "*", "ask") || p.is("nodes", "*", "ask", "name"):
		return declaration(valueOf(p.path[1]))
	case d.namesEdge(p) && d.isGate(id) && isName(edge) && isFurther(edge):
		return []mention{{symbol: symbol{choiceOf(id), edge}, start: v.Start + len(id) + 1, end: v.Start + len(v.Text)}}
	case p.field.Form == loop.FormTemplate:
		return d.valuesRead(v.Text, v.Start)
	case p.isExpression():
		return d.valuesTested(v)
	}
	return nil
}

// valuesRead returns the uses of gates' values in a text that begins at the offset from.
func (d *Document) valuesRead(text string, from int) (found []mention) {
	for _, m := range valueNamePattern().FindAllStringSubmatchIndex(text, -1) {
		if id := text[m[2]:m[3]]; d.isGate(id) {
			found = append(found, mention{symbol: symbol{valueOf(id), text[m[4]:m[5]]}, start: from + m[4], end: from + m[5]})
		}
	}
	return found
}

// askedOptions completes {{nodes.GATE.json.NAME}}. closer follows the name.
func (d *Document) askedOptions(gate, closer string) (options []option) {
	for _, v := range d.root.Get("nodes").Get(gate).Get("ask").Elements() {
		o := option{word: cmp.Or(v.Get("name"), v).String(), detail: cmp.Or(v.Get("description").String(), "A value that "+gate+" asks for")}
		o.text = o.word + closer
		if isName(o.word) {
			options = append(options, o)
		}
	}
	return options
}
