package diagram

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph/layout"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

const (
	factsAt = 14 // cells after the glyph, unless the name is longer
	arrowAt = 12 // likewise
	minFact = 6  // a fact is left out, rather than cut to less
)

var figuresInk = Ink{Role: themes.Strong}

func (p painter) box(b *Box) {
	if b.closes != nil {
		p.frameBottom(b)
		return
	}
	var look NodeLook
	if p.Node != nil {
		look = p.Node(b.Node)
	}
	if b.card {
		p.card(b, look)
	} else {
		p.row(b, look)
	}
}

func (p painter) frameBottom(b *Box) {
	p.put(b.Left, b.Y, strings.Repeat(frameGlyph(across), b.Right-b.Left), frameInk)
	if b.arrow != nil {
		l := line{p.put, b.Left, b.Y, b.Right - 1}
		p.arrow(&l, b.arrow, 1)
		p.put(l.x, b.Y, " ", frameInk)
	} else if s, ink := p.lines(p.at(point{b.X, b.Y}), upright); s[down] != absent {
		s.add(across, light)
		p.put(b.X, b.Y, s.glyph(false), ink)
	}
}

func (b *Box) name() string {
	const room = 6 // for the glyph, and the border or the arrow
	if b.Folded() {
		more := fmt.Sprintf(" +%d", len(b.Members)-1)
		return layout.Fit(b.ID, max(b.Right-b.X-room-len(more), 3)) + more
	}
	return layout.Fit(b.ID, b.Right-b.X-room)
}

// title writes a node's glyph, its name and its status, and leaves spare cells free.
func (p painter) title(l *line, b *Box, look NodeLook, spare int) {
	shape := b.shape()
	if look.Breakpoint {
		p.put(b.X-1, b.Y, "●", Ink{Role: themes.Error})
	}
	glyph, name, status := Ink{Role: shape.role}, Ink{shape.role, !b.Ghost}, Ink{Role: themes.Dim}
	if look.Glyph != "" {
		glyph.Role = look.Role
	}
	if look.Current {
		name.Role, status.Role = look.Role, look.Role
	}
	l.add(0, cmp.Or(look.Glyph, shape.glyph), glyph)
	if look.Selected {
		p.put(l.x, l.y, " "+b.name()+" ", Ink{themes.Selection, true})
		l.x += 1 + paint.Width(b.name())
	} else {
		l.add(1, b.name(), name)
	}
	switch {
	case b.ID == p.loop.Finally:
		look.Status = strings.TrimSpace("finally " + look.Status)
	case b.unreachable && !b.Ghost && look.Status == "" && look.Problem == "":
		look.Status = "unreachable"
	}
	if p.Level == Names {
		look.Problem, _, _ = strings.Cut(look.Problem, " ")
	}
	problemRoom := min(len(look.Problem), len(" !"))
	l.addWords(look.Status, spare+problemRoom, status)
	l.addWords(look.Problem, spare, Ink{look.ProblemIn, true})
}

// row draws a node that takes one row.
func (p painter) row(b *Box, look NodeLook) {
	l, f := line{p.put, b.X, b.Y, b.Right - 1}, p.factsOf(b.Node)
	spare := 0
	if b.arrow != nil {
		spare = 2
	}
	p.title(&l, b, look, spare)
	if b.arrow != nil {
		first, _, _ := strings.Cut(look.Figures, factSeparator)
		if max(l.x+1, b.X+arrowAt)+paint.Width("↓ "+b.arrow.label+"  "+first) > l.right { // It does not fit after the arrow.
			l.add(1, fitParts(first, factSeparator, l.room()-1-spare), figuresInk)
			look.Figures = ""
		}
		p.arrow(&l, b.arrow, max(min(b.X+arrowAt-l.x, l.room()-1), 1))
	}
	column := b.X
	if b.X-p.mainX < factsAt && !b.isBranch { // The facts of an indented node line up with those above it.
		column = p.mainX
	}
	spaces := max(column+factsAt-l.x, 2)
	if b.onFrame() {
		spaces = 2
	}
	if figures := fitParts(look.Figures, factSeparator, l.room()-spaces); figures != "" {
		l.add(spaces, figures, figuresInk)
		spaces = 2
	}
	if p.Level == Names && b.Ghost {
		l.add(1, f.who, Ink{Role: themes.Dim})
	}
	if p.Level > Names {
		p.rowFacts(&l, f, spaces)
	}
	p.leader(b, l)
	for i := range b.branches {
		bracket := "╟"
		if i == len(b.branches)-1 {
			bracket = "╙"
		}
		p.put(b.X+2, b.Y+1+i, bracket, frameInk)
	}
}

// rowFacts writes a node's facts. In little room it keeps the agent, the cap and the first words of the text.
func (p painter) rowFacts(l *line, f facts, spaces int) {
	const leastQuoted, shortNotes = 14, 5
	room, kept := l.room()-spaces, min(paint.Width(f.what), leastQuoted)
	if f.decides {
		kept = paint.Width(f.what)
	}
	agent, _, _ := strings.Cut(f.who, factSeparator)
	who := fitParts(f.who, factSeparator, min(room, max(room-2-kept, paint.Width(agent))))
	if who != "" {
		room -= paint.Width(who) + 2
	}
	notes := fitParts(f.notes, factSeparator, max(room-2-kept, min(room-2, shortNotes)))
	if notes != "" {
		room -= paint.Width(notes) + 2
	}
	if room < min(paint.Width(f.what), minFact) {
		f.what = ""
	}
	for i, text := range []string{who, paint.Truncate(f.what, room), notes} {
		if text != "" {
			l.add(spaces, text, Ink{Role: [...]themes.Role{themes.Dim, themes.Text, themes.Dim}[i]})
			spaces = 2
		}
	}
}

// leader continues the frame or the wire at the right of a row up to the row's last word.
func (p painter) leader(b *Box, l line) {
	c, from := p.at(point{b.Right, b.Y}), l.x+1
	switch {
	case b.onFrame():
		p.put(from, b.Y, strings.Repeat(frameGlyph(across), max(b.Right-from, 0)), frameInk)
	case c == nil || c.box != nil || from >= b.Right:
	case c.tip != nil && c.points == left:
		s, ink := p.lines(c, across)
		p.put(from, b.Y, arrowheads[left]+strings.Repeat(s.glyph(true), b.Right-from), ink)
	case c.arms()&left.arm() != 0:
		s, ink := p.lines(c, left.arm())
		p.put(from, b.Y, strings.Repeat(strokes{left: s[left]}.glyph(true), b.Right-from), ink)
	}
}

// arrow writes the link to the next row as an arrow and its label.
func (p painter) arrow(l *line, w *wire, spaces int) {
	stroke, ink, _ := p.appearance(w)
	l.add(spaces, [...]string{dashed: "⇣", double: "⇓", light: "↓", heavyDashed: "▼", heavy: "▼"}[stroke], ink)
	if w.any(p.Untested) {
		l.add(0, UntestedMark+w.label, Ink{themes.Warning, true})
	} else {
		l.add(1, w.label, p.labelInk(w))
	}
}

// onArrow reports whether column x of a box shows its arrow, where no status has pushed that aside.
func (d *Diagram) onArrow(b *Box, x int) bool {
	if b.arrow == nil || b.closes != nil {
		return b.arrow != nil
	}
	from := b.X + max(arrowAt, paint.Width(b.name())+3)
	return x >= from && x <= from+1+paint.Width(b.arrow.label)
}

func (p painter) card(b *Box, look NodeLook) {
	shape, f := b.shape(), p.factsOf(b.Node)
	ink := Ink{Role: shape.role}
	if look.Current {
		shape.across, shape.upright, ink = heavy, heavy, Ink{look.Role, true}
	} else if look.Problem != "" {
		ink.Role = look.ProblemIn
	}
	p.border(b, shape, ink)
	title := line{p.put, b.X, b.Y, b.Right - 2}
	p.title(&title, b, look, 0)
	title.addRight(f.who, title.room()-2, Ink{Role: themes.Dim})
	if b.Bottom-b.Top > 3 {
		text := line{p.put, b.X, b.Y + 1, b.Right - 2}
		text.add(0, f.what, Ink{Role: themes.Text})
	}
	p.inBorder(b, b.Top, look.Figures, figuresInk)
	p.inBorder(b, b.Bottom-1, f.notes, Ink{Role: themes.Dim})
}

// inBorder writes facts into the top or bottom of a card, clear of the wires that meet it there.
func (p painter) inBorder(b *Box, y int, text string, ink Ink) {
	room := b.Right - b.X - 12
	text = cmp.Or(fitParts(text, factSeparator, room), paint.Truncate(text, room))
	if text != "" {
		p.put(b.Right-4-paint.Width(text), y, " "+text+" ", ink)
	}
}

func (p painter) border(b *Box, shape shape, ink Ink) {
	for y := b.Top; y < b.Bottom; y++ {
		for x := b.Left; x < b.Right; x++ {
			var own strokes
			if x == b.Left || x == b.Right-1 {
				own.add(along(y, b.Top, b.Bottom, up), shape.upright)
			}
			if y == b.Top || y == b.Bottom-1 {
				own.add(along(x, b.Left, b.Right, left), shape.across)
			}
			if own == (strokes{}) {
				continue
			}
			c := p.at(point{x, y})
			wires, wireInk := p.lines(c, upright|across)
			if c.tip != nil {
				p.put(x, y, arrowheads[c.points], wireInk)
				continue
			}
			for d := range own {
				own[d] = cmp.Or(own[d], wires[d])
			}
			p.put(x, y, own.glyph(shape.round), ink)
		}
	}
}

// along returns the arms of a line from first up to end at one of its cells. Back points to first.
func along(at, first, end int, back direction) (a arms) {
	if at > first {
		a |= back.arm()
	}
	if at < end-1 {
		a |= back.opposite().arm()
	}
	return a
}
