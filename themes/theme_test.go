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
			if theme.Style(role) == theme.Style(Text) {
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
	for source, want := range map[string]string{"txet: red": `"txet"`, "text: rde": `text: "rde"`} {
		if _, err := parse("mine", []byte(source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", source, err)
		}
	}
	if _, err := Load("drak"); err == nil || !strings.Contains(err.Error(), "dark, ") {
		t.Errorf("got %v", err)
	}
}
