// Package syntax colours source code. It runs its own small grammars on chroma's lexer, because importing chroma's
// lexers package would slow the start of every command.
package syntax

import (
	"path"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Text beyond these limits is plain.
const (
	maxLineBytes = 1000
	maxBytes     = 128 << 10 // of one call
	maxTime      = 500 * time.Millisecond
)

// lexers maps each name of a language to its lexer, which compiles its rules on first use.
var lexers = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	for _, l := range languages() {
		lexer := chroma.MustNewLexer(&chroma.Config{}, l.rules)
		for name := range strings.FieldsSeq(l.names) {
			byName[name] = lexer
		}
	}
	return byName
})

func lexerFor(fileOrLanguage string) chroma.Lexer {
	name := strings.ToLower(path.Base(fileOrLanguage))
	if lexer := lexers()[strings.TrimPrefix(path.Ext(name), ".")]; lexer != nil {
		return lexer
	}
	if strings.HasPrefix(name, "dockerfile.") {
		name = "dockerfile"
	}
	return lexers()[name]
}

// Lines colours consecutive lines of a file, given its path or the name of its language. It returns one row for each
// line, whose spans together hold exactly the bytes of that line. Unknown languages and very long lines are plain.
func Lines(fileOrLanguage string, lines []string) []widget.Row {
	var text strings.Builder
	for _, line := range lines {
		if text.Len() > maxBytes {
			break
		}
		if len(line) <= maxLineBytes {
			text.WriteString(line)
		}
		text.WriteByte('\n')
	}
	roles := rolesOf(lexerFor(fileOrLanguage), text.String())
	rows := make([]widget.Row, len(lines))
	for i, line := range lines {
		lexed := len(line)
		if lexed > maxLineBytes || lexed > len(roles) {
			rows[i] = widget.Styled(themes.Text, line)
		} else {
			rows[i] = split(line, roles)
		}
		if lexed > maxLineBytes {
			lexed = 0
		}
		roles = roles[min(lexed+1, len(roles)):]
	}
	return rows
}

// rolesOf returns the role of each byte of text, as far as the lexer gets in time.
func rolesOf(lexer chroma.Lexer, text string) []themes.Role {
	if lexer == nil {
		return nil
	}
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, text)
	if err != nil {
		return nil
	}
	roles := make([]themes.Role, 0, len(text))
	deadline := time.Now().Add(maxTime)
	for token := next(); token != chroma.EOF && time.Now().Before(deadline); token = next() {
		role := roleOf(token.Type)
		// Advance by runes, because chroma turns an invalid byte into the longer U+FFFD.
		for range token.Value {
			_, size := utf8.DecodeRuneInString(text[len(roles):])
			for range size {
				roles = append(roles, role)
			}
		}
	}
	return roles
}

// split cuts a line wherever the role of its bytes changes.
func split(line string, roles []themes.Role) (row widget.Row) {
	start := 0
	for end := 1; end <= len(line); end++ {
		if end == len(line) || roles[end] != roles[start] {
			row, start = row.Add(roles[start], line[start:end]), end
		}
	}
	return row
}

func roleOf(token chroma.TokenType) themes.Role {
	switch token {
	case chroma.Keyword:
		return themes.Keyword
	case chroma.String:
		return themes.String
	case chroma.Number:
		return themes.Number
	case chroma.Comment:
		return themes.Comment
	case chroma.NameTag:
		return themes.Key
	case chroma.NameVariable:
		return themes.Placeholder
	case chroma.GenericHeading:
		return themes.Heading
	case chroma.GenericInserted:
		return themes.DiffAdded
	case chroma.GenericDeleted:
		return themes.DiffRemoved
	default:
		return themes.Text
	}
}
