package dialog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// FormField is one field of a Form.
type FormField struct {
	Name, Help string
	Text       string
	IfEmpty    string   // shown dimmed while the field has no text
	Choices    []string // the values that Left and Right go through; others may be typed
	Suggested  bool     // Text is only a suggestion, which typing replaces
	Multiline  bool     // the field has room for several lines even while it has one
	Prose      bool     // Enter starts a new line, as it does in any field that has several
	LeadsOn    bool     // Enter goes to the next field
	Heading    string   // if set, a rule with this title stands above the field
}

// Form asks for the texts of several fields. It never closes on changed texts without asking.
type Form struct {
	*Box
	// SubmitLabel names the key that submits the form. It is "Apply" if empty.
	SubmitLabel string

	heading  string
	open     func(*Box)
	submit   func(changed map[string]string)
	fields   []*formField
	selected int
	early    []func() // the input that came before the fields did
	refusal  string
	sending  bool

	top    int // the first row in view
	clicks widget.ClickAreas
}

type formField struct {
	FormField
	area *textArea
}

func (f *formField) text() string { return f.area.input.GetText() }

// NewForm returns a form that waits for SetFields. It calls open to show a question of its own. After each call of
// submit, the caller must call Done.
func NewForm(title string, open func(*Box), submit func(changed map[string]string)) *Form {
	f := &Form{heading: title, open: open, submit: submit}
	f.Box = Custom(formContent{f})
	return f
}

// SetFields fills the form, and then handles what the user has typed ahead. There must be at least one field.
func (f *Form) SetFields(fields []FormField) {
	for _, field := range fields {
		input := tview.NewTextArea()
		input.SetRect(0, 0, formWidth, 1) // tview needs a width to move the cursor, even before the first draw.
		input.SetText(field.Text, true)
		f.fields = append(f.fields, &formField{field, &textArea{input: input}})
	}
	for _, handle := range f.early {
		if f.IsOpen() {
			handle()
		}
	}
	f.early = nil
}

// Unsent returns what the user has changed, if the form is open.
func (f *Form) Unsent() (unsent []Unsent) {
	for _, field := range f.fields {
		if f.IsOpen() && field.text() != field.Text && field.text() != "" {
			unsent = append(unsent, Unsent{Place: f.heading + ": " + field.Name, Text: field.text()})
		}
	}
	return unsent
}

func (f *Form) changed() map[string]string {
	changed := map[string]string{}
	for _, field := range f.fields {
		if field.text() != field.Text {
			changed[field.Name] = field.text()
		}
	}
	return changed
}

func (f *Form) apply() {
	if !f.sending {
		f.sending, f.refusal = true, ""
		f.submit(f.changed())
	}
}

func (f *Form) cancel() {
	if len(f.changed()) == 0 {
		f.Close()
		return
	}
	f.open(Confirm("Close the form?", "What you typed has not been applied.",
		Choice{Name: "Keep editing", Do: func() {}},
		Choice{Name: cmp.Or(f.SubmitLabel, "Apply") + " it", Do: f.apply},
		Choice{Name: "Discard it", Do: f.Close}))
}

func (f *Form) move(by int) { f.selected = (f.selected + by + len(f.fields)) % len(f.fields) }

// cycle gives the selected field its next or previous choice. No text at all is one of the choices.
func (f *Form) cycle(by int) {
	field := f.fields[f.selected]
	choices := append([]string{""}, field.Choices...)
	field.Suggested = false
	field.area.input.SetText(choices[(slices.Index(choices, field.text())+by+len(choices))%len(choices)], true)
}

func (f *Form) cannotCycle() string {
	field := f.fields[f.selected]
	if len(field.Choices) == 0 || field.text() != "" && !slices.Contains(field.Choices, field.text()) {
		return "the field holds free text"
	}
	return ""
}

func (f *Form) buttons() action.Table {
	if f.fields == nil {
		return action.Table{button("Esc", "Cancel", f.Close)}
	}
	// Where a user would press Enter and type on, it must not close the form: the words would be taken for commands.
	field := f.fields[f.selected]
	apply, newLine := button("Ctrl-S", cmp.Or(f.SubmitLabel, "Apply"), f.apply), field.area.newLineButton()
	next := action.Action{Name: "Next field", Keys: []string{"Tab"}, Hint: "Next", Do: func() { f.move(1) }}
	takesEnter := &apply
	if field.Prose || strings.Contains(field.text(), "\n") {
		takesEnter = &newLine
	} else if field.LeadsOn {
		takesEnter = &next
	}
	takesEnter.Keys = slices.Insert(takesEnter.Keys, 0, "Enter")
	if !field.Multiline && takesEnter != &newLine {
		newLine.Hint = ""
	}
	return action.Table{
		next,
		{Name: "Previous field", Keys: []string{"Shift-Tab"}, Do: func() { f.move(-1) }},
		{Name: "Next choice", Keys: []string{"Right"}, Hint: "Choose", Disabled: f.cannotCycle, Do: func() { f.cycle(1) }},
		{Name: "Previous choice", Keys: []string{"Left"}, Disabled: f.cannotCycle, Do: func() { f.cycle(-1) }},
		newLine,
		apply,
		button("Esc", "Cancel", f.cancel),
	}
}

// edit passes a key to the selected field, or else moves to another field.
func (f *Form) edit(event *tcell.EventKey) {
	const page = 8 // fields
	field, key := f.fields[f.selected], event.Key()
	replaces := slices.Contains([]tcell.Key{tcell.KeyRune, tcell.KeyBackspace, tcell.KeyBackspace2, tcell.KeyDelete}, key)
	if replaces && !widget.IsShortcut(event) {
		field.dropSuggestion()
	}
	if field.area.key(event) {
		field.Suggested = false
		return
	}
	by := map[tcell.Key]int{tcell.KeyUp: -1, tcell.KeyDown: 1, tcell.KeyPgUp: -page, tcell.KeyPgDn: page}[key]
	f.step(by)
}

// step is like move, but stops at the first and the last field.
func (f *Form) step(by int) { f.selected = max(min(f.selected+by, len(f.fields)-1), 0) }

func (f *formField) dropSuggestion() {
	if f.Suggested && f.text() == f.Text {
		f.area.clear()
	}
	f.Suggested = false
}

// formContent is the Content of a Form. It is a type of its own, since Box has methods of the same names.
type formContent struct{ *Form }

func (f formContent) Actions() action.Table { return f.buttons() }

func (f formContent) Refused(err error) { f.sending, f.refusal = false, err.Error() }

func (f formContent) Key(event *tcell.EventKey) {
	a, bound := f.buttons().Find(action.KeyName(event), action.Everywhere)
	switch {
	case f.fields == nil && (!bound || len(f.early) > 0):
		f.early = append(f.early, func() { f.Key(event) })
	case f.sending && event.Key() != tcell.KeyEscape:
	case bound && a.DisabledReason() == "":
		a.Do()
	default:
		f.edit(event)
	}
}

func (f formContent) Paste(text string) {
	switch {
	case f.fields == nil:
		f.early = append(f.early, func() { f.Paste(text) })
	case !f.sending:
		f.fields[f.selected].dropSuggestion()
		f.fields[f.selected].area.insert(text)
	}
}

func (f formContent) Mouse(what tview.MouseAction, x, y int) {
	if f.fields == nil || f.sending {
		return
	}
	if what == tview.MouseLeftDown {
		f.clickInput(x, y)
		f.clicks.Click(x, y)
	}
	f.step(map[tview.MouseAction]int{tview.MouseScrollUp: -1, tview.MouseScrollDown: 1}[what])
}

// clickInput puts the cursor at a click, if that is in the selected field's text.
func (f *Form) clickInput(x, y int) {
	if field := f.fields[f.selected]; field.area.input.InRect(x, y) {
		field.Suggested = false
		field.area.input.MouseHandler()(tview.MouseLeftDown, tcell.NewEventMouse(x, y, tcell.Button1, tcell.ModNone), func(tview.Primitive) {})
	}
}

// summary returns the lines that stand for a field that is not selected.
func (f *formField) summary() []string {
	const most = 3
	lines := strings.Split(strings.TrimRight(cmp.Or(f.text(), f.IfEmpty), "\n"), "\n")
	if len(lines) > most {
		lines = append(lines[:most-1], "…")
	}
	return lines
}
