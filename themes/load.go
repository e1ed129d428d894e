package themes

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"gopkg.in/yaml.v3"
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

// Load reads a built-in theme; the empty name is Default. Where NO_COLOR is set, it has no colours.
func Load(name string) (*Theme, error) {
	if name == "" {
		name = Default
	}
	source, err := files.ReadFile(name + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("no theme %q: choose one of %s", name, strings.Join(Names(), ", "))
	}
	theme, err := parse(name, source)
	if err != nil {
		return nil, fmt.Errorf("theme %s: %w", name, err)
	}
	if os.Getenv("NO_COLOR") != "" {
		return theme.WithoutColor(), nil
	}
	return theme, nil
}

// parse reads lines of "role: style". Every role starts from the style of Text.
func parse(name string, source []byte) (*Theme, error) {
	var specs map[Role]string
	if err := yaml.Unmarshal(source, &specs); err != nil {
		return nil, err
	}
	all := roles()
	for role := range specs {
		if !slices.Contains(all, role) {
			return nil, fmt.Errorf("no role is called %q", role)
		}
	}
	theme := &Theme{name: name, styles: map[Role]tcell.Style{}}
	for _, role := range all {
		style, err := restyle(theme.styles[Text], specs[role])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", role, err)
		}
		theme.styles[role] = style
	}
	return theme, nil
}

// restyle applies words such as "#d0d0d0 on navy bold".
func restyle(style tcell.Style, spec string) (tcell.Style, error) {
	attributes := map[string]tcell.AttrMask{
		"bold": tcell.AttrBold, "dim": tcell.AttrDim, "italic": tcell.AttrItalic, "reverse": tcell.AttrReverse,
	}
	background := false
	for word := range strings.FieldsSeq(spec) {
		color := tcell.GetColor(word)
		switch {
		case word == "on":
			background = true
		case attributes[word] != 0:
			_, _, has := style.Decompose()
			style = style.Attributes(has | attributes[word])
		case color == tcell.ColorDefault && word != "default":
			return style, fmt.Errorf("%q is no colour: write a name or #rrggbb, or bold, dim, italic or reverse", word)
		case background:
			style = style.Background(color)
		default:
			style = style.Foreground(color)
		}
	}
	return style, nil
}
