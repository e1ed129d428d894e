package themes

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

func TestBuiltInThemesStyleEveryRole(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	for _, name := range Names() {
		theme, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, role := range roles()[1:] {
			groundless := name == "terminal" && (role == CurrentLine || role == Dialog)
			if theme.Style(role) == theme.Style(Text) && !groundless {
				t.Errorf("%s: %s looks like text", name, role)
			}
		}
	}
}

func TestNoColorLeavesTheSelectionVisible(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	theme, err := Load("")
	if err != nil || !theme.NoColor() {
		t.Fatalf("got %v, %v", theme, err)
	}
	for _, role := range roles() {
		fg, bg, attributes := theme.On(role, Selection).Decompose()
		if fg != tcell.ColorDefault || bg != tcell.ColorDefault || attributes&tcell.AttrReverse == 0 {
			t.Errorf("selected %s is %v on %v with %v", role, fg, bg, attributes)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for source, want := range map[string]string{
		"txet: red":         `mine:1:1: no role is called "txet"`,
		"\ntext: rde":       `mine:2:7: text: "rde"`,
		"ok: #00ff00":       "mine:1:1: ok needs a style in quotes",
		"ok: [red]":         "mine:1:1: ok needs a style",
		"ok: red on":        "mine:1:5: ok: write a colour after",
		"ok: red\nok: blue": "mine:2:1: ok is given twice",
		"base: drak":        "mine:1:7: base must be one of dark",
		"- red":             "mine:1:1: write one role a line",
		"ok: red\n  a: b":   "mine: line 2",
	} {
		if _, err := parse("mine", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", source, err)
		}
	}
	if _, err := Load("drak"); err == nil || !strings.Contains(err.Error(), "dark, ") {
		t.Errorf("got %v", err)
	}
}
