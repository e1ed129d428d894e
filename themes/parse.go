package themes

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"gopkg.in/yaml.v3"
)

// sheet is what a theme file says.
type sheet struct {
	base  string // the built-in theme that gives the other roles; may be empty
	specs map[Role]string
}

// parse reads lines of "role: style". Its errors start with the file and the place.
func parse(file string, source []byte) (sheet, error) {
	s := sheet{specs: map[Role]string{}}
	var document yaml.Node
	if err := yaml.Unmarshal(source, &document); err != nil {
		return s, fmt.Errorf("%s: %s", file, strings.TrimPrefix(err.Error(), "yaml: "))
	}
	if len(document.Content) == 0 {
		return s, nil
	}
	mistake := func(at *yaml.Node, message string) error {
		return fmt.Errorf("%s:%d:%d: %s", file, at.Line, at.Column, message)
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return s, mistake(root, `write one role a line, such as accent: "#6cb6ff bold"`)
	}
	for pair := range slices.Chunk(root.Content, 2) {
		key, value, role := pair[0], pair[1], Role(pair[0].Value)
		var spec string
		notText := value.Decode(&spec)
		_, twice := s.specs[role]
		switch {
		case role == "base":
			s.base = spec
			if !slices.Contains(Names(), spec) {
				return s, mistake(value, "base must be one of "+strings.Join(Names(), ", "))
			}
		case !slices.Contains(roles(), role):
			return s, mistake(key, fmt.Sprintf("no role is called %q: choose one of %v", role, roles()))
		case twice:
			return s, mistake(key, key.Value+" is given twice: remove one")
		case notText != nil || spec == "":
			return s, mistake(key, key.Value+` needs a style in quotes, such as "#6cb6ff bold"`)
		default:
			if _, err := restyle(tcell.StyleDefault, spec); err != nil {
				return s, mistake(value, key.Value+": "+err.Error())
			}
			s.specs[role] = spec
		}
	}
	return s, nil
}

// over is the sheet with the roles that it leaves out taken from base.
func (s sheet) over(base sheet) sheet {
	specs := maps.Clone(base.specs)
	maps.Copy(specs, s.specs)
	specs[Text] = base.specs[Text] + " " + s.specs[Text] // A colour given for text keeps the base's ground.
	return sheet{specs: specs}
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
