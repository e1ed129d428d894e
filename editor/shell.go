package editor

import (
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
)

// addShellRules adds the states that colour a command. There is one for each kind of YAML quotes around it, since
// those change how the shell's own quotes are written.
func addShellRules(rules chroma.Rules, placeholder chroma.Rule) {
	const (
		double   = `"(?:\\.|[^"\\])*"?`
		single   = `'[^']*'?`
		keywords = `if|then|elif|else|while|until|do`
	)
	variable := chroma.Rule{Pattern: `\$(?:\w+|\{[^{}]*\}|[@#?*!$])`, Type: chroma.NameVariableGlobal}
	rules["shell string"] = []chroma.Rule{placeholder, variable, {Pattern: `\\.|[^{$\\]+|.`, Type: chroma.String}}
	for state, quotes := range map[string][2]string{
		"shell":  {double, single},
		`shell"`: {`\\".*?(?:\\"|$)`, single},
		`shell'`: {double, `''.*?(?:''|$)`},
	} {
		rules[state] = []chroma.Rule{
			{Pattern: `\s+`, Type: chroma.Text},
			{Pattern: `(?<!\S)#.*`, Type: chroma.Comment},
			placeholder,
			variable,
			{Pattern: quotes[0], Type: chroma.UsingSelf("shell string")},
			{Pattern: quotes[1], Type: chroma.UsingSelf("block")},
			{Pattern: `\$\(|\d?[<>]+&?\d?|[|&;()]+`, Type: chroma.Punctuation},
			{Pattern: `(?=[\w./])(?<=(?:^|[;&|(]|(?<!\S)(?:` + keywords + `)\s)\s*)(?>[\w./-]+)(?!=)`, Type: chroma.Keyword},
			{Pattern: `\\.|[\w./=-]+|.`, Type: chroma.Text},
		}
	}
}

// colourCommands replaces the tokens in the value of each cmd field of a YAML line with those of the shell.
func (h *highlighter) colourCommands(line string, tokens []Token) []Token {
	inFlow := false
	for i := 0; i < len(tokens); i++ {
		key := tokens[i]
		text := line[key.Start:key.End]
		inFlow = inFlow || key.Role == "punctuation" && text == "{"
		if key.Role != "key" || text != "cmd" || opensScalar(line) {
			continue
		}
		start := key.End + len(":")
		start += len(indentation(line[start:]))
		quote, length := scalarExtent(line[start:], inFlow)
		end, inner := start+length, start+len(quote)
		command := []Token{}
		if quote != "" {
			command = append(command, Token{start, inner, "string"})
		}
		for _, t := range h.lex(lexInput{"shell" + quote, line[inner:end]}) {
			command = append(command, Token{inner + t.Start, inner + t.End, t.Role})
		}
		if quote != "" && end < len(line) {
			command = append(command, Token{end, end + 1, "string"})
			end++
		}
		tokens = slices.DeleteFunc(tokens, func(t Token) bool { return t.Start >= start && t.Start < end })
		tokens = append(tokens, command...)
		slices.SortFunc(tokens, func(x, y Token) int { return x.Start - y.Start })
	}
	return tokens
}

// scalarExtent returns the quote that the YAML scalar at the start of text opens with, if any, and the offset of its
// closing quote or its end.
func scalarExtent(text string, inFlow bool) (quote string, end int) {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		quote = text[:1]
	}
	for end = len(quote); end < len(text); end++ {
		switch rest := text[end:]; {
		case quote == `"` && rest[0] == '\\', quote == "'" && strings.HasPrefix(rest, "''"):
			end++
		case quote != "":
			if rest[:1] == quote {
				return quote, end
			}
		case strings.HasPrefix(rest, "{{") && strings.Contains(rest, "}}"):
			end += strings.Index(rest, "}}") + 1
		case strings.HasPrefix(rest, " #"), inFlow && (rest[0] == ',' || rest[0] == '}'):
			return quote, end
		}
	}
	return quote, len(text)
}
