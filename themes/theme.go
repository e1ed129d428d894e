// Package themes says how the IDE looks: a theme is a YAML file that gives a style to each role.
package themes

import "github.com/gdamore/tcell/v2"

// Role is what a piece of the screen means. It is also its key in a theme file.
type Role string

// The roles of the frame and of text.
const (
	Text          Role = "text"
	Dim           Role = "dim"
	Accent        Role = "accent"
	Border        Role = "border"
	BorderFocused Role = "border_focused"
	Title         Role = "title"
	Selection     Role = "selection"
	CurrentLine   Role = "current_line"
	Gutter        Role = "gutter"
	SearchMatch   Role = "search_match"
	Dialog        Role = "dialog"
)

// The roles of states.
const (
	OK      Role = "ok"
	Error   Role = "error"
	Warning Role = "warning"
	Waiting Role = "waiting"
	Active  Role = "active"
)

// The roles of syntax tokens and diffs.
const (
	Key         Role = "key"
	String      Role = "string"
	Number      Role = "number"
	Keyword     Role = "keyword"
	Comment     Role = "comment"
	Placeholder Role = "placeholder"
	Punctuation Role = "punctuation"
	Heading     Role = "heading"
	DiffAdded   Role = "diff_added"
	DiffRemoved Role = "diff_removed"
)

// The backgrounds of a diff's changed lines, and of the changed words in them.
const (
	DiffAddedLine   Role = "diff_added_line"
	DiffRemovedLine Role = "diff_removed_line"
	DiffAddedWord   Role = "diff_added_word"
	DiffRemovedWord Role = "diff_removed_word"
)

// The roles of rendered Markdown, besides Heading.
const (
	Strong   Role = "strong"
	Emphasis Role = "emphasis"
	Code     Role = "code"
	Link     Role = "link"
)

func roles() []Role {
	return []Role{
		Text, Dim, Accent, Border, BorderFocused, Title, Selection, CurrentLine, Gutter, SearchMatch, Dialog,
		OK, Error, Warning, Waiting, Active,
		Key, String, Number, Keyword, Comment, Placeholder, Punctuation, Heading, DiffAdded, DiffRemoved,
		DiffAddedLine, DiffRemovedLine, DiffAddedWord, DiffRemovedWord, Strong, Emphasis, Code, Link,
	}
}

// Theme gives each role its style. Panes share one *Theme and ask it at every draw, so assigning
// another theme to it, on the goroutine that draws, restyles them all.
type Theme struct {
	name    string
	noColor bool
	styles  map[Role]tcell.Style
}

// Name is the name that the theme was loaded under.
func (t *Theme) Name() string { return t.name }

// NoColor reports whether the user wants no colours. Colours in a command's output are then removed too.
func (t *Theme) NoColor() bool { return t.noColor }

// Style is the complete style of a role, background included.
func (t *Theme) Style(role Role) tcell.Style { return t.styles[role] }

// On returns the style of role when it is drawn over another role, such as a Key on the CurrentLine.
func (t *Theme) On(role, ground Role) tcell.Style {
	_, _, attributes := t.styles[role].Decompose()
	_, background, inherited := t.styles[ground].Decompose()
	if inherited&tcell.AttrReverse != 0 { // In reverse video, the role's colour would show as a patch of background.
		return t.styles[ground].Attributes(attributes&^tcell.AttrDim | inherited)
	}
	return t.styles[role].Background(background).Attributes(attributes | inherited)
}

// withoutColor returns a copy of the theme that uses bold, dim, underline and reverse instead of colours.
func (t *Theme) withoutColor() *Theme {
	plain := &Theme{name: t.name, noColor: true, styles: map[Role]tcell.Style{}}
	for role, style := range t.styles {
		style = style.Foreground(tcell.ColorDefault).Background(tcell.ColorDefault)
		switch role {
		case Selection, DiffAddedWord, DiffRemovedWord:
			style = style.Reverse(true)
		case SearchMatch:
			style = style.Reverse(true).Underline(true)
		case Dim, Border, Gutter, Comment:
			style = style.Dim(true)
		case CurrentLine, Accent, BorderFocused, Error, Waiting, Active:
			style = style.Bold(true)
		default:
		}
		plain.styles[role] = style
	}
	return plain
}
