package themes

import (
	"testing"

	"github.com/gdamore/tcell/v2"
)

// asShown returns a style with the colours that tcell sends to a terminal which has that many.
func asShown(style tcell.Style, colors int) tcell.Style {
	palette := make([]tcell.Color, colors)
	for i := range palette {
		palette[i] = tcell.PaletteColor(i)
	}
	nearest := func(c tcell.Color) tcell.Color {
		if !c.Valid() {
			return c
		}
		return tcell.FindColor(c, palette)
	}
	foreground, background, _ := style.Decompose()
	return style.Foreground(nearest(foreground)).Background(nearest(background))
}

func TestEveryMarkShowsInEveryPalette(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	for _, name := range Names() {
		loaded, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, colors := range []int{0, 8, 16, 88, 256} {
			theme, seen := loaded.ForColors(colors), map[tcell.Style]Role{}
			for _, mark := range []Role{Text, Selection, CurrentLine, SearchMatch} {
				// A mark must show whatever the colour of its text.
				look := asShown(theme.Style(mark), colors).Foreground(tcell.ColorDefault)
				if other, taken := seen[look]; taken {
					t.Errorf("%s in %d colours: %s looks like %s", name, colors, mark, other)
				}
				seen[look] = mark
			}
			for _, role := range roles() {
				foreground, background, _ := asShown(theme.Style(role), colors).Decompose()
				if foreground.Valid() && foreground == background {
					t.Errorf("%s in %d colours: %s has the colour of its background", name, colors, role)
				}
			}
		}
	}
}

func TestASmallPaletteKeepsTheColoursThatItHas(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	base, err := parseBuiltIn("terminal")
	if err != nil {
		t.Fatal(err)
	}
	theme := themeFile{specs: map[Role]string{Key: "lime"}}.withBase(base).theme("mine")
	for colors, want := range map[int]tcell.Color{8: tcell.ColorTeal, 16: tcell.ColorLime} {
		if got, _, _ := theme.ForColors(colors).Style(Key).Decompose(); got != want {
			t.Errorf("in %d colours a key is %v, want %v", colors, got, want)
		}
	}
}
