package themes

import (
	"math"
	"slices"
	"testing"

	"github.com/gdamore/tcell/v2"
)

// contrast is the WCAG 2 ratio of a style's two colours.
func contrast(style tcell.Style) float64 {
	linear := func(channel int32) float64 {
		v := float64(channel) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	light := func(c tcell.Color) float64 {
		r, g, b := c.RGB()
		return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b) + 0.05
	}
	fg, bg, _ := style.Decompose()
	return max(light(fg), light(bg)) / min(light(fg), light(bg))
}

func TestTextStandsOutFromEveryGround(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	for name, least := range map[string]struct{ plain, selected float64 }{"dark": {4.5, 3}, "light": {4.5, 3}, "high-contrast": {7, 7}} {
		theme, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, role := range slices.DeleteFunc(roles(), func(r Role) bool { return r == Border }) {
			for ground, want := range map[Role]float64{Text: least.plain, CurrentLine: least.plain, Dialog: least.plain, Selection: least.selected} {
				style := theme.On(role, ground)
				if role == SearchMatch {
					style = theme.Style(role)
				}
				if got := contrast(style); got < want {
					t.Errorf("%s: %s on %s has %.2f, want %v", name, role, ground, got, want)
				}
			}
		}
	}
}

func TestTheTerminalThemeKeepsToSixteenColours(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	theme, err := Load("terminal")
	if err != nil {
		t.Fatal(err)
	}
	for _, role := range roles() {
		fg, bg, _ := theme.Style(role).Decompose()
		for _, c := range []tcell.Color{fg, bg} {
			if c != tcell.ColorDefault && (c < tcell.ColorBlack || c > tcell.ColorWhite) {
				t.Errorf("%s uses %v", role, c)
			}
		}
	}
}
