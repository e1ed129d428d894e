package diagram

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// Widths in cells.
const (
	maxTarget = 24
	maxLabel  = 32
)

// tone is what a link means, and so how it looks.
type tone uint8

const (
	plain tone = iota
	success
	failure
	person
)

func toneOf(e loop.Edge) tone {
	switch kind := e.Kind; {
	case e.Ask, kind == loop.OnDecision, kind == loop.OnHuman:
		return person
	case kind == loop.OnExitNonZero, kind == loop.OnError, kind == loop.OnCap:
		return failure
	case kind == loop.OnExitZero:
		return success
	}
	return plain
}

func (t tone) role() themes.Role {
	return [...]themes.Role{plain: themes.Dim, success: themes.OK, failure: themes.Error, person: themes.Keyword}[t]
}

// edgeWord returns what the drawing calls an edge. A plain next has no name.
func edgeWord(m *loop.Node, e loop.Edge) string {
	switch kind := e.Kind; {
	case e.Pattern != nil:
		return strings.TrimSuffix(e.Label, "_matches") + " /" + e.Pattern.Source + "/"
	case kind == loop.OnNext:
		return ""
	case kind == loop.OnExitZero:
		return "ok"
	case kind == loop.OnExitNonZero, kind == loop.OnError:
		return "fails"
	case kind == loop.OnCap:
		return "at cap"
	case kind == loop.OnHuman:
		return "by hand"
	case kind == loop.OnDefault && m.Edges[0].Kind == loop.OnDefault:
		return "always"
	case kind == loop.OnDefault:
		return "otherwise"
	}
	return e.Label
}

// text returns the link's label. Among other edges a next needs its name.
func (k *link) text() string {
	words := k.words
	if i := slices.Index(words, ""); i >= 0 && len(words) > 1 {
		words = slices.Clone(words)
		words[i] = "next"
	}
	text := strings.Join(words, ", ")
	if k.asks && k.inPlace {
		text += ", ask"
	}
	return text
}

// badge returns the link's label and its target in at most width cells. The label is cut first.
func (k *link) badge(width int) string {
	var target string
	switch {
	case k.to == nil:
		target = "→ park"
	case k.nextItem:
		target = "↺ next item"
	case k.asks && k.to == k.from:
		target = "→ ask ↺"
	case k.asks:
		target = "→ ask → " + layout.Fit(k.to.ID, maxTarget)
	case k.to == k.from:
		target = "↺ again"
	default:
		target = "→ " + layout.Fit(k.to.ID, maxTarget)
	}
	const minLabel = 6
	label := paint.Truncate(k.text(), min(max(width-paint.Width(target)-1, minLabel), maxLabel))
	return strings.TrimSpace(label + " " + target)
}
