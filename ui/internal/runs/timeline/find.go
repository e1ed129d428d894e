package timeline

import (
	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

var outcomes = map[output.Outcome]widget.Span{
	output.Searching:  {Role: themes.Active, Text: "searching…"},
	output.Found:      {Role: themes.Dim, Text: "↓ next  ↑ previous"},
	output.Wrapped:    {Role: themes.Dim, Text: "wrapped round  ↓ ↑"},
	output.NotFound:   {Role: themes.Warning, Text: "no match"},
	output.Unreadable: {Role: themes.Error, Text: "cannot read it"},
}

// searchable is the transcript, the output or the changes.
type searchable interface {
	Find(text string)
	NextMatch(backward bool)
	Outcome() output.Outcome
}

// finder is the search field under the output or the changes. While it is open, text goes to it.
type finder struct {
	target searchable
	tab    *workbench.Tab
	field  *widget.Field
	open   bool
}

func newFinder(view *output.View) *finder {
	return &finder{target: view, field: widget.NewField()}
}

// aim makes the finder search something else, which ends a search that is open.
func (f *finder) aim(target searchable) {
	if target != f.target {
		f.close()
		f.target = target
	}
}

func (f *finder) start() {
	f.open, f.tab.TakesText, f.field.Preselected = true, true, true
	f.target.Find(f.field.Text())
}

func (f *finder) close() {
	if f.open {
		f.open, f.tab.TakesText = false, false
		f.target.Find("")
	}
}

func (f *finder) step(backward bool) {
	if !f.open {
		f.start()
	}
	f.target.NextMatch(backward)
}

func (f *finder) grab(event *tcell.EventKey) bool {
	key, held := event.Key(), event.Modifiers()
	if !f.open || key == tcell.KeyRune && held&tcell.ModAlt != 0 {
		return false
	}
	switch key {
	case tcell.KeyUp, tcell.KeyDown:
		if held != tcell.ModNone {
			return false
		}
		f.step(key == tcell.KeyUp)
	case tcell.KeyEnter:
		f.step(held&tcell.ModShift != 0)
	case tcell.KeyRune, tcell.KeyBackspace, tcell.KeyBackspace2, tcell.KeyDelete, tcell.KeyLeft, tcell.KeyRight, tcell.KeyCtrlU, tcell.KeyCtrlW:
		if f.field.Key(event) {
			f.target.Find(f.field.Text())
		}
	default:
		return false
	}
	return true
}

func (f *finder) paste(text string, _ func(tview.Primitive)) {
	if f.open && f.field.Paste(text) {
		f.target.Find(f.field.Text())
	}
}

func (f *finder) draw(pen widget.Pen, area widget.Rect, focused bool) {
	const outcomeWidth = 19
	label := pen.Row(area.X, area.Y, area.W, widget.Styled(themes.Accent, "Find "))
	width := min(max(area.W-label-outcomeWidth, 4), 40)
	f.field.Draw(pen, area.X+label, area.Y, width, focused)
	if outcome, ok := outcomes[f.target.Outcome()]; ok {
		pen.Row(area.X+label+width+1, area.Y, area.W-label-width-1, widget.Row{outcome})
	}
}
