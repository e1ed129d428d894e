package themes

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// Default names the theme of a user who chose none.
const Default = "dark"

//go:embed *.yaml
var files embed.FS

// Names lists the built-in themes.
func Names() []string {
	names, _ := fs.Glob(files, "*.yaml") // Only a malformed pattern fails.
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}

// ErrUnknown is returned, wrapped, when no theme has the given name.
var ErrUnknown = errors.New("no theme")

// Load reads a built-in theme; the empty name is Default. Where NO_COLOR is set, it has no colours.
func Load(name string) (*Theme, error) {
	name = cmp.Or(name, Default)
	s, err := parseBuiltIn(name)
	if err != nil {
		return nil, err
	}
	return s.theme(name), nil
}

func parseBuiltIn(name string) (themeFile, error) {
	source, err := files.ReadFile(name + ".yaml")
	if err != nil {
		return themeFile{}, unknownThemeError(name, Names())
	}
	return parse(name, source)
}

func unknownThemeError(name string, known []string) error {
	return fmt.Errorf("%w %q: choose one of %s", ErrUnknown, name, strings.Join(known, ", "))
}

// theme styles every role, starting from the style of Text.
func (s themeFile) theme(name string) *Theme {
	theme := &Theme{name: name, styles: map[Role]tcell.Style{}}
	for _, role := range roles() {
		theme.styles[role], _ = applyStyle(theme.styles[Text], s.specs[role]) // parse has checked it.
	}
	if os.Getenv("NO_COLOR") != "" {
		return theme.withoutColor()
	}
	return theme
}
