package dialog

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// customOption is the option recorded for an answer that picks none of the offered options.
const customOption = "custom"

// questionsDialog has a page for each question, and a last page that shows the answers before they are sent.
type questionsDialog struct {
	*Box
	asked  []engine.Question
	picks  []int // 0 for no option, or one more than the option's index
	texts  []string
	page   int
	submit func([]engine.Answer)
}

// Questions asks all pending questions. After each call of submit, the caller must call Done.
func Questions(asked []engine.Question, submit func([]engine.Answer)) *Box {
	q := &questionsDialog{Box: newBox("", 88), asked: asked, submit: submit}
	q.picks, q.texts = make([]int, len(asked)), make([]string, len(asked))
	q.showQuestion()
	return q.Box
}

func (q *questionsDialog) turnPage(by int) {
	if q.page < len(q.asked) {
		q.picks[q.page], q.texts[q.page] = q.choices.Selected, q.fieldText()
		if named := optionNamed(q.asked[q.page], q.fieldText()); named >= 0 {
			q.picks[q.page], q.texts[q.page] = named+1, ""
		}
		if by > 0 && q.answer(q.page).Text == "" {
			q.errorText = "Choose an option with ↑ and ↓, or write an answer."
			return
		}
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
		rows := widget.Document(question.Text, width)
		for _, o := range question.Options {
			// The list has one row for an option, so a longer one is also given in full.
			if full := widget.Wrapped(themes.Text, o.Key+". "+o.Text, width); len(full) > 1 {
				rows = append(append(rows, nil), full...)
			}
		}
		return rows
	})
	q.choices.Len, q.choices.Selected = len(question.Options)+min(len(question.Options), 1), q.picks[q.page]
	q.renderChoice = func(i, _ int) widget.Row {
		if i == 0 {
			return widget.Styled(themes.Dim, "In my own words (↓ for an option)")
		}
		return widget.Styled(themes.Accent, question.Options[i-1].Key+". ").Add(themes.Text, question.Options[i-1].Text)
	}
	q.fieldLabel = "Answer:"
	q.field.SetText(q.texts[q.page]).SetPlaceholder("your own words")
	if len(question.Options) > 0 {
		q.field.SetPlaceholder("an option, such as " + question.Options[0].Key + ", or your own words")
	}
	q.setButtons(button("Enter", "Next", func() { q.turnPage(1) }))
}

func (q *questionsDialog) showAnswers() {
	answers := make([]engine.Answer, len(q.asked))
	for i := range answers {
		answers[i] = q.answer(i)
	}
	q.title, q.fieldLabel, q.choices.Len = "? Send these answers?", "", 0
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

func (q *questionsDialog) setButtons(forward action.Action) {
	q.buttons = action.Table{forward}
	if q.page > 0 {
		q.buttons = append(q.buttons, button("Shift-Tab", "Back", func() { q.turnPage(-1) }))
	}
	q.buttons = append(q.buttons, button("Esc", "Later", q.Close))
}

func (q *questionsDialog) answer(i int) engine.Answer {
	answer := engine.Answer{ID: q.asked[i].ID, Option: customOption, Text: q.texts[i]}
	if q.picks[i] > 0 {
		option := q.asked[i].Options[q.picks[i]-1]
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
