package dialog

import (
	"slices"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// ResumeChoices holds the callbacks for the choices of a Resume dialog. The dialog closes before it calls one.
type ResumeChoices struct{ WithEdits, Resume, StartNew func() }

// Resume shows why a run has stopped, and asks whether to resume it or to start a new one.
type Resume struct {
	*Box
	trouble   Trouble
	callbacks ResumeChoices
	edited    bool
}

// NewResume returns the dialog for a run that was interrupted or has stopped on an error.
func NewResume(trouble Trouble, callbacks ResumeChoices) *Resume {
	r := &Resume{Box: newBox(trouble.Title, 88), trouble: trouble, callbacks: callbacks}
	r.setFittedBody(func(width, height int) []widget.Row { return trouble.rows(width, height, nil) })
	r.showChoices("")
	return r
}

// SetEdited says whether the loop has edits that the run has not adopted. If so, the first choice adopts them.
func (r *Resume) SetEdited(edited bool) {
	selected := selectionAfterEdits(r.choices.Selected, r.edited, edited)
	r.edited = edited
	if edited {
		r.showChoices("without your edits to the loop")
	} else {
		r.showChoices(currentLoop)
	}
	r.choices.Select(selected)
}

// currentLoop is the detail of a choice that goes by the loop in the editor.
const currentLoop = "on the loop as it is now"

func (r *Resume) showChoices(resumeDetail string) {
	choices := []Choice{
		{Name: "Resume it", Detail: resumeDetail, Do: r.callbacks.Resume},
		{Name: "Start a new run", Detail: currentLoop, Do: r.callbacks.StartNew},
	}
	if r.edited {
		choices = slices.Insert(choices, 0, Choice{Name: resumeWithEdits, Detail: currentLoop, Do: r.callbacks.WithEdits})
	}
	r.setChoices(choices)
	choose := button("Enter", "Choose", func() {
		if r.confirmed() {
			r.Close()
			choices[r.choices.Selected].Do()
		}
	})
	r.buttons = slices.Concat(action.Table{choose}, r.trouble.buttons(r.Box), action.Table{button("Esc", "Later", r.Close)})
}

// selectionAfterEdits returns the row to select when the choice that adopts edits comes or goes at the top of a list.
// A selection that the user has moved stays on its choice.
func selectionAfterEdits(selected int, before, now bool) int {
	switch {
	case selected == 0 || before == now:
		return selected
	case now:
		return selected + 1
	}
	return selected - 1
}
