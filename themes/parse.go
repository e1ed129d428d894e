package themes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"gopkg.in/yaml.v3"
)

// themeFile is the parsed content of a theme file.
type themeFile struct {
	base  string // the built-in theme that gives the other roles; may be empty
	specs map[Role]string
}

// parse reads lines of "role: style". Its errors start with the file and the place.
func parse(file string, source []byte) (themeFile, error) {
	s := themeFile{specs: map[Role]string{}}
	var document yaml.Node
	if err := yaml.Unmarshal(source, &document); err != nil {
		return s, fmt.Errorf("%s: %s", file, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(document.Content) == 0 {
		return s, nil
	}
	errorAt := func(at *yaml.Node, message string) error {
		return fmt.Errorf("%s:%d:%d: %s", file, at.Line, at.Column, message)
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return s, errorAt(root, `write one role a line, such as accent: "#6cb6ff bold"`)
	}
	for pair := range slices.Chunk(root.Content, 2) {
		key, value, role := pair[0], pair[1], Role(pair[0].Value)
		var spec string
		decodeErr := value.Decode(&spec)
		_, duplicate := s.specs[role]
		switch {
		case role == "base":
			s.base = spec
			if !slices.Contains(Names(), spec) {
				return s, errorAt(value, "base must be one of "+strings.Join(Names(), ", "))
			}
		case !slices.Contains(roles(), role):
			return s, errorAt(key, fmt.Sprintf("no role is called %q: choose one of %v", role, roles()))
		case duplicate:
			return s, errorAt(key, key.Value+" is given twice: remove one")
		case decodeErr != nil || spec == "":
			return s, errorAt(key, key.Value+` needs a style in quotes, such as "#6cb6ff bold"`)
		default:
			if _, err := applyStyle(tcell.StyleDefault, spec); err != nil {
				return s, errorAt(value, key.Value+": "+err.Error())
			}
			s.specs[role] = spec
		}
	}
	return s, nil
}

// withBase returns a copy in which the missing roles are taken from base.
func (s themeFile) withBase(base themeFile) themeFile {
	specs := maps.Clone(base.specs)
	maps.Copy(specs, s.specs)
	specs[Text] = base.specs[Text] + " " + s.specs[Text] // A colour given for text keeps the base's background.
	s.deriveMissing(specs)
	return themeFile{specs: specs}
}

// applyStyle applies words such as "#d0d0d0 on navy bold".
func applyStyle(style tcell.Style, spec string) (tcell.Style, error) {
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
			return style, fmt.Errorf("%q is not a colour: write a name or #rrggbb, or bold, dim, italic or reverse", word)
		case background:
			style, background = style.Background(color), false
		default:
			style = style.Foreground(color)
		}
	}
	if background {
		return style, fmt.Errorf("write a colour after %q", "on")
	}
	return style, nil
}
