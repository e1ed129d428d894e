package layout

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Widths in cells.
const (
	maxName  = 40
	maxLabel = 24
	maxNote  = 32

	maxSubloopNote = 48
	maxWords       = 26 // of a row of several labels, its badge included
)

const separator = ", "

// labelRows returns the link's labels, as many to a row as fit.
func (k *link) labelRows() [][]string {
	var rows [][]string
	used := 0
	for _, e := range k.edges {
		l := labelText(e)
		width := uniseg.StringWidth(l)
		used += len(separator) + width
		if rows == nil || used > maxWords {
			rows = append(rows, nil)
			used = width + uniseg.StringWidth(k.badge())
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], l)
	}
	return rows
}

func labelText(e loop.Edge) string {
	switch {
	case e.Pattern != nil:
		return strings.TrimSuffix(e.Label, "_matches") + " /" + Fit(e.Pattern.Source, maxLabel-len("stdout //")) + "/"
	case e.Kind == loop.OnError, e.Kind == loop.OnCap:
		// These come with most nodes, so they have to share a row.
		return strings.TrimPrefix(e.Label, "on_")
	}
	return Fit(e.Label, maxLabel)
}

// badge returns the words after a badge's labels, or nothing for a line.
func (k *link) badge() string {
	e := k.edges[0]
	switch {
	case k.route != byBadge:
		return ""
	case e.Parks():
		return " → park"
	case e.Ask:
		return " → ask " + k.target()
	case k.to == k.from:
		return " ↺ " + k.target()
	}
	return " → " + k.target()
}

func (k *link) target() string {
	if k.to == nil {
		return Fit(k.edges[0].To, maxName)
	}
	return k.to.name()
}

// Fit makes a user's text safe to show on one row of at most width cells. It cuts out the middle, because
// generated names differ at their ends.
func Fit(text string, width int) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
	total := uniseg.StringWidth(text)
	if total <= width {
		return text
	}
	var head, tail strings.Builder
	at := 0
	for g := uniseg.NewGraphemes(text); g.Next(); at += g.Width() {
		if at+g.Width() <= width/2 {
			head.WriteString(g.Str())
		} else if total-at < width-width/2 {
			tail.WriteString(g.Str())
		}
	}
	return head.String() + "…" + tail.String()
}

func (v *vertex) name() string { return Fit(v.node.ID, maxName) }

func (v *vertex) glyph() string {
	if v.node.Failed {
		return "⊗"
	}
	if v.node.Incomplete {
		return "⊘"
	}
	return cmp.Or(v.node.Kind.Traits().Glyph, "○")
}

// fitWords leaves out the last words of a text that is too wide, and cuts only one that stands alone.
func fitWords(text string, width int) string {
	for words := strings.Fields(text); len(words) > 1 && uniseg.StringWidth(text) > width; {
		words = words[:len(words)-1]
		text = strings.Join(words, " ")
	}
	return Fit(text, width)
}

// Condition returns, on one line, what decides a node's course: an if's test, a branch's when, a parallel's enough or a subloop's settings.
// It is empty for other nodes.
func Condition(n *loop.Node) string {
	var text string
	switch {
	case n.Test != nil:
		text = n.Test.Text
	case n.When != nil:
		text = "when " + n.When.Text
	case n.Sub != nil && n.Sub.Loop != nil:
		text = subloopSettings(n)
	case n.Enough > 0:
		text = fmt.Sprintf("enough: %d of %d", n.Enough, len(n.Branches))
	}
	return strings.Join(strings.Fields(text), " ")
}

// note returns the words that follow the node's name.
func (v *vertex) note() string {
	if v.node.Sub != nil {
		return Fit(Condition(v.node), maxSubloopNote)
	}
	return Fit(Condition(v.node), maxNote)
}
