package editor

import "github.com/alecthomas/chroma/v2"

func roleOf(token chroma.TokenType) string {
	return map[chroma.TokenType]string{
		chroma.NameTag: "key", chroma.String: "string", chroma.Number: "number", chroma.Keyword: "keyword",
		chroma.Comment: "comment", chroma.NameVariable: "placeholder", chroma.Punctuation: "punctuation",
		chroma.NameVariableGlobal: "number", // A shell variable must not look like a placeholder.
		chroma.GenericHeading:     "heading", chroma.GenericInserted: "diff_added", chroma.GenericDeleted: "diff_removed",
	}[token]
}

// rules returns the lexer rules for the language. Chroma's lexers package is not used, because it slows start-up and
// can only highlight whole files.
func (l Language) rules() chroma.Rules {
	rule := func(pattern string, token chroma.TokenType) chroma.Rule {
		return chroma.Rule{Pattern: pattern, Type: token}
	}
	placeholder, word := rule(`\{\{[^{}]*\}\}`, chroma.NameVariable), rule(`\w+|\s+|.`, chroma.Text)
	rules := chroma.Rules{"block": {placeholder, rule(`[^{]+|.`, chroma.String)}, "root": {word}}
	switch l {
	case YAML:
		addShellRules(rules, placeholder)
		// The names in a condition have the colour of placeholders.
		const name, inCondition = `(?<![\w.-])(?:nodes|inputs|artifacts|env)(?:\.[\w-]+)+`, `(?:^|[{,])\s*(?:test|when):\s+`
		rules["condition"] = []chroma.Rule{rule(name, chroma.NameVariable), rule(`'[^']*'|\\".*?\\"|\w+|.`, chroma.String)}
		rules["root"] = []chroma.Rule{
			rule(`(?<!\S)#.*`, chroma.Comment), placeholder,
			{Pattern: `(?=")(?<=` + inCondition + `)"(?:\\.|[^"\\])*"?`, Type: chroma.UsingSelf("condition")},
			rule(`(?=`+name+`)(?<=`+inCondition+`[^{}:'"]*(?:'[^']*'[^{}:'"]*)*)`+name, chroma.NameVariable),
			rule(`(?<=(?:^|[{,]|^\s*-)\s*)[\w.$/][\w./-]*(?=:(?:\s|$))`, chroma.NameTag),
			{Pattern: `(?<=(?:^|[-:,\[{])\s*)(?:"(?:\\.|[^"\\])*"?|'(?:''|[^'])*'?)`, Type: chroma.UsingSelf("block")},
			rule(`(?<=[-:,\[]\s*)(?:true|false|null)(?=\s*(?:$|[,\]}#]))`, chroma.Keyword),
			rule(`(?<=[-:,\[]\s*)\d[\d.hms]*(?=\s*(?:$|[,\]}#]))`, chroma.Number),
			rule(`[\[\]{},|>]|[-:](?=\s|$)`, chroma.Punctuation), rule(`\w[\w./-]*`, chroma.Text), word,
		}
	case JSON:
		rules["root"] = []chroma.Rule{
			rule(`"(?:\\.|[^"\\])*"(?=\s*:)`, chroma.NameTag), rule(`"(?:\\.|[^"\\])*"?`, chroma.String),
			rule(`-?\d[\d.eE+-]*`, chroma.Number), rule(`true|false|null`, chroma.Keyword),
			rule(`[\[\]{},:]`, chroma.Punctuation), word,
		}
	case Markdown:
		rules["root"] = []chroma.Rule{
			rule(`^#{1,6}\s.*`, chroma.GenericHeading), rule("^\\s*(?:```|~~~).*|`[^`]+`", chroma.String), placeholder,
			rule(`^\s*(?:[-*+>]|\d+\.)\s`, chroma.Punctuation), rule(`\*\*[^*]+\*\*`, chroma.Keyword), word,
		}
	case Diff:
		rules["root"] = []chroma.Rule{
			rule(`(?:diff|\+\+\+|---) .*`, chroma.GenericHeading), rule(`@@.*`, chroma.Keyword),
			rule(`\+.*`, chroma.GenericInserted), rule(`-.*`, chroma.GenericDeleted), rule(`.+`, chroma.Text),
		}
	case Plain:
	}
	return rules
}
