package dialog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/markdown"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// customOption is the option recorded for an answer that picks none of the offered options.
const customOption = "custom"

// questionsDialog has a page for each question, and a last page that shows the answers before they are sent.
type questionsDialog struct {
	*Box
	asked  []engine.Question
	picks  []int // 0 for no option, or one more than the option's index
	drafts Drafts
	page   int
	submit func([]engine.Answer)

	shownPick  int          // the row that followInput selected last
	optionRows []widget.Row // one for each option of the page
}

// Questions asks all pending questions. After each call of submit, the caller must call Done.
func Questions(asked []engine.Question, drafts Drafts, submit func([]engine.Answer)) *Box {
	q := &questionsDialog{Box: newBox("", 88), asked: asked, picks: make([]int, len(asked)), drafts: drafts, submit: submit}
	q.onInput = q.followInput
	q.onSent = func() {
		for page := range asked {
			q.draft(page).clear()
		}
	}
	q.showQuestion()
	return q.Box
}

func (q *questionsDialog) draft(page int) *textArea {
	return q.drafts.named("Answer to " + q.asked[page].ID)
}

// followInput keeps the list and the text in agreement. A typed letter selects its option, and a move in the list
// replaces that letter.
func (q *questionsDialog) followInput() {
	if q.page == len(q.asked) {
		return
	}
	if q.choices.Selected != q.shownPick {
		q.picks[q.page] = q.choices.Selected
		if optionNamed(q.asked[q.page], q.area.text()) >= 0 {
			q.area.input.SetText("", true)
		}
	}
	q.showPick()
}

func (q *questionsDialog) showPick() {
	q.shownPick, _ = q.pick(q.page)
	q.choices.Selected = q.shownPick
}

// pick returns the row that is chosen on a page, and the user's own words.
func (q *questionsDialog) pick(page int) (row int, words string) {
	words = q.draft(page).text()
	if named := optionNamed(q.asked[page], words); named >= 0 {
		return named + 1, ""
	}
	return q.picks[page], words
}

func (q *questionsDialog) turnPage(by int) {
	if by > 0 && q.answer(q.page).Text == "" {
		q.errorText = "Write an answer."
		if len(q.asked[q.page].Options) > 0 {
			q.errorText = "Choose an option by its letter or with ↓, or write an answer."
		}
		return
	}
	q.body.ScrollToTop()
	q.page += by
	if q.page < len(q.asked) {
		q.showQuestion()
	} else {
		q.showAnswers()
	}
}

func (q *questionsDialog) showQuestion() {
	question := q.asked[q.page]
	q.title = fmt.Sprintf("? Question %d of %d: %s", q.page+1, len(q.asked), question.ID)
	q.body.Set(func(width int) []widget.Row {
		rows := markdown.Render(question.Text, width)
		q.optionRows = nil
		for _, o := range question.Options {
			full := optionRows(o, width)
			q.optionRows = append(q.optionRows, full[0])
			// The list has one row for an option, so a longer one is also given in full.
			if len(full) > 1 {
				q.optionRows[len(q.optionRows)-1] = slices.Clone(full[0]).Add(themes.Dim, " …")
				rows = append(append(rows, nil), full...)
			}
		}
		return rows
	})
	q.choices.Len = len(question.Options) + min(len(question.Options), 1)
	q.renderChoice = func(i, _ int) widget.Row {
		if i == 0 {
			return widget.Styled(themes.Dim, "No option: in my own words")
		}
		return q.optionRows[i-1]
	}
	q.fieldLabel, q.area = "Answer:", q.draft(q.page)
	q.area.input.SetPlaceholder("your own words")
	if len(question.Options) > 0 {
		q.area.input.SetPlaceholder("a letter, such as " + question.Options[0].Key + ", or your own words")
	}
	q.showPick()
	q.setButtons(button("Enter", "Next", func() { q.turnPage(1) }), q.area.newLineButton())
}

// optionRows renders an option after its key, in at least one row.
func optionRows(o engine.Option, width int) []widget.Row {
	margin := widget.Styled(themes.Accent, o.Key+". ")
	rows := markdown.Render(o.Text, width-margin.Width()-2)
	if len(rows) == 0 {
		return []widget.Row{margin.Add(themes.Text, o.Text)}
	}
	for i, row := range rows {
		rows[i] = slices.Concat(margin, row)
		margin = widget.Styled(themes.Text, widget.Pad("", margin.Width()))
	}
	return rows
}

func (q *questionsDialog) showAnswers() {
	answers := make([]engine.Answer, len(q.asked))
	for i := range answers {
		answers[i] = q.answer(i)
	}
	q.title, q.fieldLabel, q.area, q.choices.Len = "? Send these answers?", "", nil, 0
	q.body.Set(func(width int) (rows []widget.Row) {
		for _, a := range answers {
			text := a.Text
			if a.Option != customOption {
				text = a.Option + ". " + text
			}
			rows = append(append(rows, widget.Section(a.ID, width)), widget.Wrapped(themes.Text, text, width)...)
		}
		return rows
	})
	q.setButtons(button("Enter", "Send", func() {
		q.busy = true
		q.submit(answers)
	}))
}

func (q *questionsDialog) setButtons(first ...action.Action) {
	q.buttons = first
	if q.page > 0 {
		q.buttons = append(q.buttons, button("Shift-Tab", "Back", func() { q.turnPage(-1) }))
	}
	q.buttons = append(q.buttons, button("Esc", "Later", q.Close))
}

func (q *questionsDialog) answer(i int) engine.Answer {
	row, words := q.pick(i)
	answer := engine.Answer{ID: q.asked[i].ID, Option: customOption, Text: words}
	if row > 0 {
		option := q.asked[i].Options[row-1]
		answer.Option = option.Key
		if answer.Text == "" {
			answer.Text = option.Text
		}
	}
	return answer
}

// optionNamed returns the index of the option that typed stands for, or -1. It must be the option's key, as in "B",
// "b." or "(B)", or its whole text, with or without the key. Anything more is the user's own words.
func optionNamed(question engine.Question, typed string) int {
	for i, o := range question.Options {
		if strings.EqualFold(strings.Trim(typed, "().:"), o.Key) {
			return i
		}
	}
	for i, o := range question.Options {
		if typed != "" && (strings.EqualFold(typed, o.Text) || strings.EqualFold(typed, o.Key+". "+o.Text)) {
			return i
		}
	}
	return -1
}
