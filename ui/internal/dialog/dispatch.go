package dialog

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Errand is a dispatch that waits for an external agent, and what a person can do about it.
type Errand struct {
	Visit    *engine.Visit
	Message  string
	Outcomes []string
	Auto     bool // an accepted document is submitted unasked

	Copy, Edit, Judge func()
	Submit            func() // the caller answers with Done
}

// Draft is what is known of a dispatch's document.
type Draft struct {
	Unwritten string          // why it is no result yet
	Text      string          // empty while it is unwritten
	Verdict   *engine.Verdict // nil until the guard has spoken
}

// Accepted reports whether the document would do as the result.
func (d Draft) Accepted() bool { return d.Verdict != nil && len(d.Verdict.Problems) == 0 }

// Dispatch hands out a message, and takes the result in two steps, so that no single key submits one.
type Dispatch struct {
	*Box
	errand Errand
	draft  Draft
}

// NewDispatch makes the dialog.
func NewDispatch(errand Errand) *Dispatch {
	return &Dispatch{Box: newBox("◆ Dispatch: "+errand.Visit.Node+", for "+errand.Visit.Agent, 100), errand: errand}
}

// Update shows the document as it is now. A submission under way starts again.
func (d *Dispatch) Update(draft Draft) {
	d.draft, d.refusal = draft, ""
	d.body.Set(d.rows)
	d.read()
}

func (d *Dispatch) read() {
	d.remark = nil
	d.buttons = action.Table{
		button("c", "Copy the message", func() {
			d.errand.Copy()
			d.remark = widget.Styled(themes.OK, "✓ The message is copied.")
		}),
		button("e", "Edit", func() {
			d.Close()
			d.errand.Edit()
		}),
		button("g", "Guard again", d.errand.Judge),
		button("s", "Submit", d.confirm),
		button("Esc", "Later", d.Close),
	}
}

func (d *Dispatch) confirm() {
	d.remark = widget.Styled(themes.Warning, "It is not accepted, and a refusal uses up a visit. Submit it?")
	if d.draft.Accepted() {
		d.remark = widget.Styled(themes.Accent, "Submit "+d.errand.Visit.Document+" as the result?")
	}
	d.buttons = action.Table{button("Enter", "Submit", func() {
		d.read()
		d.busy = true
		d.errand.Submit()
	}), button("Esc", "Back", d.read)}
}

func (d *Dispatch) rows(width int) []widget.Row {
	rows := widget.Verdict(d.draft.Verdict, width)
	if d.draft.Unwritten != "" {
		rows = widget.Wrapped(themes.Waiting, "◷ "+d.draft.Unwritten, width)
	}
	about := "Its status is one of: " + strings.Join(d.errand.Outcomes, ", ") + "."
	if d.errand.Auto {
		about += " Once accepted, it is submitted by itself."
	}
	rows = append(rows, widget.Wrapped(themes.Dim, about, width)...)
	rows = append(append(rows, nil, widget.Section("Message", width)), widget.Wrapped(themes.Text, d.errand.Message, width)...)
	if d.draft.Text != "" {
		rows = append(append(rows, nil, widget.Section(d.errand.Visit.Document, width)), widget.Document(d.draft.Text, width)...)
	}
	return rows
}
