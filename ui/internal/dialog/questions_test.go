package dialog

import (
	"errors"
	"testing"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine"
)

func TestATypedOptionIsThatOption(t *testing.T) {
	question := engine.Question{ID: "Q-1", Options: []engine.Option{{Key: "A", Text: "red"}, {Key: "B", Text: "blue"}}}
	for typed, want := range map[string]string{
		"B": "B: blue", " b ": "B: blue", "B.": "B: blue", "(b)": "B: blue", "Blue": "B: blue", "B. blue": "B: blue",
		"C": "custom: C", "Be bold": "custom: Be bold", "A or B": "custom: A or B",
	} {
		var got string
		box := Questions([]engine.Question{question}, Drafts{}, func(answers []engine.Answer) { got = answers[0].Option + ": " + answers[0].Text })
		box.Paste(typed)
		box.Key(tcell.NewEventKey(tcell.KeyRune, '1', tcell.ModCtrl)) // A shortcut types nothing.
		for range 2 {
			box.Key(tcell.NewEventKey(tcell.KeyEnter, 0, tcell.ModNone))
		}
		if got != want {
			t.Errorf("%q is sent as %q, want %q", typed, got, want)
		}
	}
}

func TestAPasteKeepsItsLinesThroughARefusalAndANewDialog(t *testing.T) {
	var got string
	drafts, enter := Drafts{}, tcell.NewEventKey(tcell.KeyEnter, 0, tcell.ModNone)
	ask := func() *Box {
		return Questions([]engine.Question{{ID: "Q-1"}}, drafts, func(answers []engine.Answer) { got = answers[0].Text })
	}
	box := ask()
	box.Paste("one\r\n\ttwo\n\n三")
	for _, box := range []*Box{box, ask()} {
		got = ""
		box.Key(enter)
		box.Key(enter)
		box.Done(errors.New("refused"))
		if got != "one\n\ttwo\n\n三" {
			t.Errorf("the answer is %q", got)
		}
	}
}
