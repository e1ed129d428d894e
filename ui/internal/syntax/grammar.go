package syntax

import (
	"strings"

	"github.com/alecthomas/chroma/v2"
)

// language is a grammar without states, so that it also works on a hunk that starts in the middle of a file.
// Any pattern may be empty.
type language struct {
	names string // lower-case names, extensions and file names, separated by spaces

	comment, heading, added, removed, key, quoted, variable string

	keywords   string // separated by spaces
	ignoreCase bool   // of keywords
	prose      bool   // numbers are not coloured
}

// Patterns that several languages share. A construct of several lines that is not closed runs to the end of the text,
// so that no pattern scans far only to fail.
const (
	blockComment = `/\*[\s\S]*?(?:\*/|\z)`
	cComment     = `//.*|` + blockComment
	hashComment  = `(?<!\S)#.*`
	htmlComment  = `<!--[\s\S]*?(?:-->|\z)`
	doubleQuoted = `"(?:\\.|[^"\\\n])*"`
	singleQuoted = `'(?:\\.|[^'\\\n])*'`
	character    = `'(?:\\[^'\n]{0,9}'?|[^'\\\n])'`
	quoted       = doubleQuoted + `|` + singleQuoted
	tripleDouble = `"""[\s\S]*?(?:"""|\z)`
	tripleSingle = `'''[\s\S]*?(?:'''|\z)`
	backQuoted   = "`[^`]*`"
	call         = `[A-Za-z_]\w*(?=\()`
	annotation   = `@[\w.]+`
	dollar       = `\$(?:\w+|\{[^{}\n]*\}|[@#?*!$])`
	placeholder  = `\{\{[^{}\n]*\}\}`
)

func (l language) rules() chroma.Rules {
	var rules []chroma.Rule
	add := func(pattern string, token chroma.TokenType) {
		if pattern != "" {
			rules = append(rules, chroma.Rule{Pattern: pattern, Type: token})
		}
	}
	keywords := ""
	if l.keywords != "" {
		keywords = `(?<![\w.])(?:` + strings.Join(strings.Fields(l.keywords), "|") + `)\b`
	}
	if l.ignoreCase {
		keywords = `(?i:` + keywords + `)`
	}
	add(`\n+|[ \t]+`, chroma.Text)
	add(l.comment, chroma.Comment)
	add(l.heading, chroma.GenericHeading)
	add(l.added, chroma.GenericInserted)
	add(l.removed, chroma.GenericDeleted)
	if l.key == call { // In "if(", the word is a keyword and not a function.
		add(l.quoted, chroma.String)
		add(keywords, chroma.Keyword)
		add(l.key, chroma.NameTag)
	} else {
		add(l.key, chroma.NameTag)
		add(l.quoted, chroma.String)
		add(keywords, chroma.Keyword)
	}
	add(l.variable, chroma.NameVariable)
	if !l.prose {
		add(`\d\w*(?:\.\d\w*)*`, chroma.Number)
	}
	add(`\w+|.`, chroma.Text)
	return chroma.Rules{"root": rules}
}
