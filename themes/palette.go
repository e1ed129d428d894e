package themes

import "github.com/gdamore/tcell/v2"

// fullPalette is the least number of colours among which every 24-bit colour has one that is near enough.
const fullPalette = 256

// ForColors returns the theme as a terminal with that many colours can show it. Among 8 or 16 colours, the nearest to
// a selection's background is often the text's own. A role with a colour that such a terminal lacks therefore takes its
// style from the built-in theme "terminal".
func (t *Theme) ForColors(colors int) *Theme {
	if colors >= fullPalette || t.noColor {
		return t
	}
	if colors < 8 {
		return t.withoutColor()
	}
	available := func(c tcell.Color) bool {
		return !c.Valid() || !c.IsRGB() && c < tcell.PaletteColor(colors)
	}
	fallback, _ := parseBuiltIn("terminal") // It is embedded, and a test loads it.
	fitted := &Theme{name: t.name, styles: map[Role]tcell.Style{}}
	for _, role := range roles() { // Text comes first.
		style := t.styles[role]
		if foreground, background, _ := style.Decompose(); !available(foreground) || !available(background) {
			style, _ = applyStyle(fitted.styles[Text], fallback.specs[role])
		}
		fitted.styles[role] = style
	}
	return fitted
}
