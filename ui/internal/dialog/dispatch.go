package dialog

import (
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/markdown"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// DispatchRequest describes a dispatch that waits for an external agent, with the callbacks for the dialog's buttons.
type DispatchRequest struct {
	Visit    *engine.Visit
	Message  string
	Outcomes []string
	Auto     bool // an accepted document is submitted without confirmation

	Copy, Edit, RunGuard func()
	Submit               func() // the caller must then call Done
}

// DispatchDocument is the current state of the document that a dispatch waits for.
type DispatchDocument struct {
	Unwritten string          // why there is no document to submit yet
	Text      string          // empty until the document is written
	Verdict   *engine.Verdict // nil until the guard has finished
}

// Accepted reports whether the guard accepts the document.
func (d DispatchDocument) Accepted() bool { return d.Verdict != nil && len(d.Verdict.Problems) == 0 }

// Dispatch shows the message for an external agent and submits its result. Submitting takes two keys, so that it
// cannot happen by accident.
type Dispatch struct {
	*Box
	request DispatchRequest
	draft   DispatchDocument
}

// NewDispatch returns the dialog for a dispatch.
func NewDispatch(request DispatchRequest) *Dispatch {
	return &Dispatch{Box: newBox("◆ Dispatch: "+request.Visit.Node+", for "+request.Visit.Agent, 100), request: request}
}

// Update shows the current state of the document. It cancels a pending confirmation.
func (d *Dispatch) Update(draft DispatchDocument) {
	d.draft, d.errorText = draft, ""
	d.body.Set(d.rows)
	d.showMainButtons()
}

func (d *Dispatch) showMainButtons() {
	d.status = nil
	d.buttons = action.Table{
		button("c", "Copy the message", func() {
			d.request.Copy()
			d.status = widget.Styled(themes.OK, "✓ The message is copied.")
		}),
		button("e", "Edit", func() {
			d.Close()
			d.request.Edit()
		}),
		button("g", "Check again", d.request.RunGuard),
		button("s", "Submit", d.confirmSubmit),
		button("Esc", "Later", d.Close),
	}
}

func (d *Dispatch) confirmSubmit() {
	d.status = widget.Styled(themes.Warning, "The guard has not accepted it, and a refusal uses up a visit. Submit it?")
	if d.draft.Accepted() {
		d.status = widget.Styled(themes.Accent, "Submit "+d.request.Visit.Document+" as the result?")
	}
	d.buttons = action.Table{button("Enter", "Submit", func() {
		d.showMainButtons()
		d.busy = true
		d.request.Submit()
	}), button("Esc", "Back", d.showMainButtons)}
}

func (d *Dispatch) rows(width int) []widget.Row {
	rows := widget.Verdict(d.draft.Verdict, width)
	if d.draft.Unwritten != "" {
		rows = widget.Wrapped(themes.Waiting, "◷ "+d.draft.Unwritten, width)
	}
	about := "Its status is one of: " + strings.Join(d.request.Outcomes, ", ") + "."
	if d.request.Auto {
		about += " It is submitted automatically once the guard accepts it."
	}
	rows = append(rows, widget.Wrapped(themes.Dim, about, width)...)
	rows = append(append(rows, nil, widget.Section("Message", width)), widget.Wrapped(themes.Text, d.request.Message, width)...)
	if d.draft.Text != "" {
		file := d.request.Visit.Document
		rows = append(append(rows, nil, widget.Section(file, width)), markdown.RenderFile(file, d.draft.Text, width)...)
	}
	return rows
}
