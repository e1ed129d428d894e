package markdown

import (
	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// shortLine is the length in bytes below which a line's end is taken as meant, and not as the author's wrapping.
const shortLine = 50

const longDefinition = 200 // bytes

// inline appends the text of a node's children to row. A span may hold line ends.
func (d *document) inline(row widget.Row, parent ast.Node, role themes.Role) widget.Row {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			row = row.Add(role, d.text(n))
		case *ast.CodeSpan:
			row = d.inline(row, n, themes.Code)
		case *ast.Emphasis:
			row = d.inline(row, n, emphasized(role, n.Level))
		case *ast.Link:
			row = d.link(row, n, target(n.Destination, n.Title, n.Reference != nil))
		case *ast.Image:
			row = d.link(row.Add(themes.Dim, "image: "), n, target(n.Destination, n.Title, n.Reference != nil))
		case *ast.AutoLink:
			row = row.Add(themes.Link, string(n.Label(d.body)))
		case *ast.RawHTML:
			row = row.Add(role, string(n.Segments.Value(d.body)))
		case *gfm.Strikethrough:
			row = d.inline(row.Add(themes.Dim, "~~"), n, themes.Dim).Add(themes.Dim, "~~")
		case *gfm.TaskCheckBox:
			if n.IsChecked {
				row = row.Add(themes.OK, "[✓] ")
			} else {
				row = row.Add(themes.Dim, "[ ] ")
			}
		default:
			row = d.inline(row, n, role)
		}
	}
	return row
}

func emphasized(role themes.Role, level int) themes.Role {
	switch {
	case role == themes.Heading:
		return role
	case level > 1:
		return themes.Strong
	default:
		return themes.Emphasis
	}
}

// text returns a piece of text with its escapes resolved, followed by the break after it.
func (d *document) text(n *ast.Text) string {
	value := n.Value(d.body)
	if !n.IsRaw() {
		value = util.UnescapePunctuations(util.ResolveEntityNames(util.ResolveNumericReferences(value)))
	} else if len(value) > 0 && value[len(value)-1] == '\n' {
		return string(value[:len(value)-1]) + " "
	}
	switch {
	case n.HardLineBreak(), n.SoftLineBreak() && len(d.lines[d.lineAt(n.Segment.Start)-1]) < shortLine:
		return string(value) + "\n"
	case n.SoftLineBreak():
		return string(value) + " "
	default:
		return string(value)
	}
}

// target describes where a link leads. A long definition is shown in its own place, and not at each of its uses.
func target(destination, title []byte, isReference bool) string {
	switch {
	case isReference && len(destination)+len(title) > longDefinition:
		return "see its definition"
	case len(title) > 0:
		return string(destination) + ` "` + string(title) + `"`
	default:
		return string(destination)
	}
}

// link appends the label of a link, and its target unless the label says the same.
func (d *document) link(row widget.Row, node ast.Node, target string) widget.Row {
	label := d.inline(nil, node, themes.Link)
	row = append(row, label...)
	if plain(label) == target {
		return row
	}
	return row.Add(themes.Dim, " ("+target+")")
}
