package themes

import (
	"strings"

	"github.com/gdamore/tcell/v2"
)

// deriveMissing sets the Markdown roles and the diff backgrounds that the user's file s leaves out, so that they suit
// the roles that it gives. Specs holds the styles of all roles.
func (s themeFile) deriveMissing(specs map[Role]string) {
	fill := func(role Role, spec string) {
		if s.specs[role] == "" && spec != "" {
			specs[role] = spec
		}
	}
	fill(Code, s.specs[Placeholder])
	fill(Link, s.specs[Key])
	if s.specs[Text] == "" {
		return
	}
	fill(Strong, "bold")
	if !strings.Contains(" "+s.specs[Text], " on ") {
		return
	}
	text, _ := applyStyle(tcell.StyleDefault, s.specs[Text]) // parse has checked it.
	_, background, _ := text.Decompose()
	suitable, _ := parseBuiltIn(builtInFor(background)) // It is embedded, and a test loads it.
	for _, role := range []Role{DiffAddedLine, DiffRemovedLine, DiffAddedWord, DiffRemovedWord} {
		fill(role, suitable.specs[role])
	}
}

// builtInFor names the built-in theme whose background is most like the given one.
func builtInFor(background tcell.Color) string {
	red, green, blue := background.RGB()
	switch {
	case !background.Valid():
		return "terminal"
	case red+green+blue > 3*128:
		return "light"
	default:
		return "dark"
	}
}
