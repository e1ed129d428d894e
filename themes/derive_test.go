package themes

import "testing"

func TestCodeIsReadableOnDiffBackgrounds(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	for name, least := range map[string]struct{ line, word float64 }{"dark": {4.5, 3}, "light": {4.5, 3}, "high-contrast": {7, 7}} {
		theme, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		grounds := map[Role]float64{DiffAddedLine: least.line, DiffRemovedLine: least.line, DiffAddedWord: least.word, DiffRemovedWord: least.word}
		for _, role := range []Role{Text, Gutter, Key, String, Number, Keyword, Comment, Placeholder, Punctuation, Heading} {
			for ground, want := range grounds {
				if got := contrast(theme.On(role, ground)); got < want {
					t.Errorf("%s: %s on %s has %.2f, want %v", name, role, ground, got, want)
				}
			}
		}
		for _, colors := range []int{0, 8, 256} {
			fitted := theme.ForColors(colors)
			if asShown(fitted.On(Text, DiffAddedWord), colors) == asShown(fitted.On(Text, DiffAddedLine), colors) {
				t.Errorf("%s in %d colours: a changed word looks like the rest of its line", name, colors)
			}
		}
	}
}

func TestMissingRolesSuitAUsersBackground(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	dark, err := parseBuiltIn("dark")
	if err != nil {
		t.Fatal(err)
	}
	theme := themeFile{specs: map[Role]string{Text: "black on ivory", Key: "navy", Placeholder: "maroon"}}.withBase(dark).theme("mine")
	for _, role := range []Role{Text, Strong, Emphasis, Code, Link} {
		for _, ground := range []Role{Text, DiffAddedLine, DiffRemovedWord} {
			if got := contrast(theme.On(role, ground)); got < 4.5 {
				t.Errorf("%s on %s has a contrast of %.2f", role, ground, got)
			}
		}
	}
}
