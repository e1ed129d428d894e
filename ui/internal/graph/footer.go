package graph

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph/diagram"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
)

// drawFooter draws the last row. Targets are those of the wires that leave the view and have no room for a name.
func (p *Pane) drawFooter(screen tcell.Screen, v view, targets []string) {
	if _, _, _, height := p.GetInnerRect(); height == v.height {
		return
	}
	note, role := p.footer(v.width)
	room, names := v.width, strings.Join(targets, "  ")
	if role == themes.Dim && p.overlay.Caption == "" && names != "" { // Only the defaults give way to the names.
		room -= paint.Width(names) + 2
	}
	used := paint.Text(screen, v.x+1, v.y+v.height, v.width, paint.Truncate(note, room), p.theme.Style(role))
	names = paint.Truncate(names, v.width-used-1)
	paint.Text(screen, v.x+1+v.width-paint.Width(names), v.y+v.height, v.width, names, p.theme.Style(themes.Text))
}

// footer returns the most pressing thing that the last row has to say, which may be nothing.
func (p *Pane) footer(width int) (string, themes.Role) {
	switch {
	case p.hint != "":
		return p.hint, themes.Accent
	case p.stale:
		return "! Text has errors; last good graph", themes.Warning
	case p.edgeWalk.count > 0:
		return p.edgeWalk.text(), themes.Accent
	case p.showsPath():
		return p.path.text(width), themes.Error
	case p.overlay.Caption != "":
		return p.overlay.Caption, themes.Dim
	case len(p.overlay.Untested) > 0:
		return p.untestedNote(), themes.Warning
	}
	return p.drawing.plan.Defaults, themes.Dim
}

func (p *Pane) untestedNote() string {
	note, unshown := diagram.UntestedMark+" marks an edge that no test took", 0
	for _, n := range p.drawing.plan.Nodes() {
		for _, e := range n.Unshown {
			if p.overlay.untested(e) {
				unshown++
			}
		}
	}
	if unshown > 0 {
		note += fmt.Sprintf("; also %d from defaults", unshown)
	}
	return note
}
