package dialog

import (
	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Land asks how a run's work is to be landed, and shows how that goes.
type Land struct {
	*Box
	work string
	land func(engine.LandOptions) (stop func())
}

// NewLand returns the dialog, with a text about the work. It calls land to start a landing, after which the caller
// must call Refused or Close.
func NewLand(work string, land func(engine.LandOptions) (stop func())) *Land {
	l := &Land{Box: newBox("Land the work?", 88), work: work, land: land}
	l.body.Set(widget.WrappedText(themes.Text, work))
	l.field.SetPlaceholder("a command that must pass on the result, such as make test")
	l.ask()
	return l
}

// Refused shows why nothing was landed, with the end of what the check and the hooks printed, and asks again.
func (l *Land) Refused(err error, printed string) {
	trouble := Trouble{Why: "✗ " + err.Error(), Output: Output{Title: "End of the output", Text: printed}}
	l.title = "The work was not landed"
	l.setFittedBody(func(width, height int) []widget.Row { return trouble.rows(width, height, nil) })
	l.ask()
}

// ask offers the ways to land. The first choice does nothing and the field for a check opens only on Tab, so that
// words meant for another place neither land the work nor run as a command.
func (l *Land) ask() {
	choices := []Choice{
		{Name: "Not now", Do: l.Close},
		{Name: "Land it", Detail: "on your current branch", Do: func() { l.start(engine.LandOptions{}) }},
		{Name: "Land it as one commit", Detail: "squashed", Do: func() { l.start(engine.LandOptions{Squash: true}) }},
		{Name: "Only commit it", Detail: "on the run's own branch", Do: func() { l.start(engine.LandOptions{CommitOnly: true}) }},
	}
	l.setChoices(choices)
	l.status = nil
	l.showCheck(l.fieldText() != "")
	addCheck := button("Tab", "Verify first", func() { l.showCheck(true) })
	addCheck.Disabled = func() string {
		if l.fieldLabel != "" {
			return "the field is open"
		}
		return ""
	}
	l.buttons = action.Table{addCheck, button("Enter", "Choose", func() { choices[l.choices.Selected].Do() }), button("Esc", "Cancel", l.Close)}
}

func (l *Land) showCheck(shown bool) {
	l.fieldLabel = ""
	if shown {
		l.fieldLabel = "Verify ›"
	}
}

func (l *Land) start(opts engine.LandOptions) {
	opts.Verify = l.fieldText()
	l.choices.Len, l.title, l.onBodyRoom = 0, "Landing the work", nil
	l.body.Set(widget.WrappedText(themes.Text, l.work))
	l.showCheck(false)
	l.status = widget.Styled(themes.Active, "◷ Landing…")
	if opts.Verify != "" {
		l.status = widget.Styled(themes.Active, "◷ Landing, once this has passed: ").Add(themes.Text, opts.Verify)
	}
	l.buttons = action.Table{button("Ctrl-C", "Stop", l.land(opts)), button("Esc", "Go on in the background", l.Close)}
}
