package timeline

import (
	"cmp"
	"strings"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// page is a page beside the timeline: one file of the selected visit or, with no path, its transcript or its changes.
type page struct {
	name    string
	nameFor map[loop.Kind]string // other names, for some kinds of node
	empty   string               // stands in for a file with nothing in it
	path    func(*engine.Run, *engine.Visit) string
	edited  func(*engine.Visit) bool // a person wrote it; may be nil
}

// The places of the pages.
const (
	transcriptPage = iota
	outputPage
	promptPage
	changesPage
)

var pages = []page{
	transcriptPage: {name: "Transcript"},
	outputPage:     {name: "Output", empty: "No output.", path: (*engine.Run).LogPath},
	promptPage: {
		name: "Prompt", nameFor: map[loop.Kind]string{loop.Commit: "Message", loop.Revert: "Action"},
		empty: "Nothing yet.", path: (*engine.Run).PromptPath, edited: func(v *engine.Visit) bool { return v.Edited != "" },
	},
	changesPage: {name: "Changes"},
}

// shownPage returns the page on show. The output stands in for the transcript of a visit that has none.
func (v *Tab) shownPage() int {
	if v.page == transcriptPage && !v.transcript.HasRows() {
		return outputPage
	}
	return v.page
}

func (v *Tab) onChanges() bool { return v.page == changesPage || v.onParallel() }

// onParallel reports whether a parallel is selected, whose one page is its changes.
func (v *Tab) onParallel() bool {
	return v.list.Selected >= 0 && v.list.Selected < len(v.entries) && v.entries[v.list.Selected].isParallel()
}

func (v *Tab) drawParallel(pen widget.Pen, area widget.Rect, visit *engine.Visit) {
	pen.Row(area.X, area.Y, area.W, widget.Styled(themes.Title, "▸ Changes of all branches  ").Add(themes.Dim, figures(v.snap, visit)))
	v.changes.draw(pen, widget.Rect{X: area.X, Y: area.Y + 1, W: area.W, H: area.H - 1}, v.HasFocus(), v.handle, v.snap, visit)
}

func (v *Tab) showPage(index int) {
	v.page = index % len(pages)
	if v.page == outputPage && !v.transcript.HasRows() {
		v.page = transcriptPage // The user chose the first page, whichever that is for the next visit.
	}
	v.load()
}

func (v *Tab) nextPage() { v.showPage(v.shownPage() + 1) }

func (v *Tab) load() {
	v.loadTranscript()
	v.loadBoard()
	switch {
	case v.noPage() != "":
		v.finder.Close()
		return
	case v.onTranscript():
		v.finder.Aim(v.transcript)
		return
	case v.onChanges():
		v.finder.Aim(&v.changes)
		return
	}
	v.finder.Aim(v.output)
	v.output.SetPlaceholder(pages[v.shownPage()].empty)
	v.output.SetFile(pages[v.shownPage()].path(v.handle, v.entries[v.list.Selected].visit))
}

func (v *Tab) noOutput() string {
	if len(v.entries) == 0 || !v.entries[v.list.Selected].hasOutput() {
		return "no visit with output is selected"
	}
	return ""
}

func (v *Tab) noPage() string {
	if v.onParallel() {
		return ""
	}
	return v.noOutput()
}

func (v *Tab) noDiff() string {
	if v.noPage() != "" || !v.onChanges() || v.changes.Len() == 0 {
		return "no changed file is on show"
	}
	return ""
}

func (v *Tab) scroll(rows int) {
	switch {
	case v.onTranscript():
		v.transcript.Scroll(rows)
	case !v.onChanges():
		v.output.Scroll(rows)
	case rows < 0:
		v.changes.Key(tcell.NewEventKey(tcell.KeyUp, 0, tcell.ModNone))
	default:
		v.changes.Key(tcell.NewEventKey(tcell.KeyDown, 0, tcell.ModNone))
	}
}

func (v *Tab) drawDetail(pen widget.Pen, area widget.Rect, visit *engine.Visit) {
	x, end := area.X, area.X+area.W
	for i, p := range pages {
		if i == transcriptPage && !v.transcript.HasRows() {
			continue
		}
		name := cmp.Or(p.nameFor[visit.Kind], p.name)
		row := widget.Styled(themes.Dim, "  "+name)
		if i == v.shownPage() {
			row = widget.Styled(themes.Title, "▸ "+name)
		}
		if p.edited != nil && p.edited(visit) {
			row = row.Add(themes.Warning, " "+display.EditedMark+" edited")
		}
		x += 1 + v.spots.Row(pen, x, area.Y, end-x, row, func() { v.showPage(i) })
	}
	head := 1
	if summary := widget.Styled(themes.Dim, figures(v.snap, visit)); summary.Width() < end-x {
		pen.Row(end-summary.Width(), area.Y, summary.Width(), summary)
	} else {
		pen.Row(area.X, area.Y+head, area.W, summary)
		head++
	}
	if len(visit.Problems) > 0 {
		rows := widget.Wrapped(themes.Error, strings.Join(visit.Problems, "\n"), area.W)
		pen.Paragraph(widget.Rect{X: area.X, Y: area.Y + head, W: area.W, H: area.H / 3}, rows)
		head += min(len(rows), area.H/3)
	}
	if v.onChanges() {
		if visit.Parent > 0 {
			visit = v.snap.Visit(visit.Parent)
			pen.Row(area.X, area.Y+head, area.W, widget.Styled(themes.Dim, "With those of the other branches of "+visit.Node+":"))
			head++
		}
		v.changes.draw(pen, widget.Rect{X: area.X, Y: area.Y + head, W: area.W, H: area.H - head}, v.HasFocus(), v.handle, v.snap, visit)
		return
	}
	if v.onTranscript() {
		v.transcript.Draw(pen, widget.Rect{X: area.X - 1, Y: area.Y + head, W: area.W + 1, H: area.H - head}, v.HasFocus())
		return
	}
	v.output.SetRect(area.X, area.Y+head, area.W, area.H-head)
	v.output.Draw(pen.Screen)
}
