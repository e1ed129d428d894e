package diffview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// expandBy is the number of lines that Enter shows at each end of a long gap.
const expandBy = 20

// gap is a run of unchanged lines that are not shown.
type gap struct {
	old, new int  // These are the numbers of its first line.
	count    int  // count is zero at the end of a file whose text is not loaded.
	atEnd    bool // atEnd is true if no line is shown after it.
}

func (g *gap) first(old bool) int {
	if old {
		return g.old
	}
	return g.new
}

type loadState int

const (
	notLoaded loadState = iota
	loading
	loaded
	unavailable
)

// collectLines fills v.lines with the lines of the hunks and the unchanged lines that are wanted between them.
// It returns the gaps that remain, by the index of the line that follows each.
func (v *View) collectLines() map[int]*gap {
	gaps := map[int]*gap{}
	wanted := slices.Clone(v.opened)
	for _, note := range v.notes {
		wanted = append(wanted, around(note.Place))
	}
	oldNumber, newNumber := 1, 1
	fill := func(count int, atEnd bool) {
		for range count {
			isWanted := func(p reader.Place) bool {
				return !p.Removed && p.Line <= newNumber && newNumber <= p.EndLine || p.Removed && p.Line <= oldNumber && oldNumber <= p.EndLine
			}
			switch at := len(v.lines); {
			case v.state == loaded && newNumber <= len(v.text) && slices.ContainsFunc(wanted, isWanted):
				v.lines = append(v.lines, line{text: v.text[newNumber-1], op: gitdiff.OpContext, old: oldNumber, new: newNumber})
			case gaps[at] == nil:
				gaps[at] = &gap{old: oldNumber, new: newNumber, count: 1}
			default:
				gaps[at].count++
			}
			oldNumber, newNumber = oldNumber+1, newNumber+1
		}
		if g := gaps[len(v.lines)]; atEnd && g != nil {
			g.atEnd = true
		}
	}
	v.lines = make([]line, 0, len(v.file.lines))
	for _, l := range v.file.lines {
		fill(max(l.old-oldNumber, l.new-newNumber), false)
		v.lines = append(v.lines, l)
		oldNumber, newNumber = max(oldNumber, l.old+1), max(newNumber, l.new+1)
	}
	switch {
	case v.state == loaded:
		fill(len(v.text)-newNumber+1, true)
	case v.file.mayGoOn && v.options.Load != nil:
		gaps[len(v.lines)] = &gap{old: oldNumber, new: newNumber, atEnd: true}
	}
	return gaps
}

// around returns a place with a little context.
func around(p reader.Place) reader.Place {
	const margin = 2
	if p.Line == 0 {
		return p
	}
	return reader.Place{Line: p.Line - margin, EndLine: max(p.Line, p.EndLine) + margin, Removed: p.Removed}
}

// hides reports whether some line of a place is missing from the hunks.
func (f *File) hides(p reader.Place) bool {
	missing := max(p.Line, p.EndLine) - p.Line + 1
	for i := range f.lines {
		if n := f.lines[i].number(p.Removed); p.Line <= n && n <= max(p.Line, p.EndLine) {
			missing--
		}
	}
	return p.Line > 0 && missing > 0
}

// load asks for the file's text, unless that was done before.
func (v *View) load() {
	if v.state != notLoaded {
		return
	}
	v.state = loading
	v.options.Load(func(text string) {
		v.text, v.state = strings.Split(strings.TrimSuffix(text, "\n"), "\n"), loaded
		disagrees := func(l line) bool { return l.new > len(v.text) || l.new > 0 && v.text[l.new-1] != l.text }
		if text == "" || slices.ContainsFunc(v.file.lines, disagrees) {
			v.text, v.state = nil, unavailable
		}
		v.rebuild()
		if v.goal.Line > 0 {
			v.jump(v.itemAt(v.goal.Line, v.goal.Removed))
		}
	})
}

// expand unfolds the file, or shows lines of the gap at the cursor.
func (v *View) expand() {
	if v.whyNoExpand() != "" {
		return
	}
	if g := v.items[v.cursor.item].gap; g != nil {
		last := g.new + cmp.Or(g.count, expandBy) - 1
		if g.new > 1 || g.atEnd || g.count <= 2*expandBy {
			v.opened = append(v.opened, reader.Place{Line: g.new, EndLine: min(g.new+expandBy-1, last)})
		}
		if !g.atEnd {
			v.opened = append(v.opened, reader.Place{Line: max(last-expandBy+1, g.new), EndLine: last})
		}
		v.load()
	}
	v.folded = false
	v.rebuild()
}

func (v *View) whyNoExpand() string {
	switch {
	case v.folded:
		return ""
	case v.items[v.cursor.item].kind != gapItem:
		return "the cursor is not on hidden lines"
	case v.state == unavailable:
		return "the rest of the file cannot be read"
	}
	return ""
}

func (v *View) gapLabel(g *gap) string {
	label := "⋯ " + widget.Count(g.count, "line")
	if g.count == 0 {
		label = "⋯ the rest of the file"
	}
	switch {
	case v.options.Load == nil:
		return label
	case v.state == unavailable:
		return label + " (cannot be read)"
	case v.state == loading:
		return label + " (reading…)"
	case g.count == 1:
		return label + " (Enter shows it)"
	case g.count == 0 || g.count > 2*expandBy || g.atEnd && g.count > expandBy:
		return label + " (Enter shows more)"
	}
	return label + " (Enter shows them)"
}
