package editor

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
)

// Language chooses how text is coloured.
type Language string

// The languages.
const (
	Plain    Language = ""
	YAML     Language = "yaml"
	JSON     Language = "json"
	Markdown Language = "markdown"
	Diff     Language = "diff"
)

// LanguageOf returns the language that a file's extension implies.
func LanguageOf(path string) Language {
	return map[string]Language{
		".yaml": YAML, ".yml": YAML, ".json": JSON, ".jsonl": JSON,
		".md": Markdown, ".markdown": Markdown, ".diff": Diff, ".patch": Diff,
	}[strings.ToLower(filepath.Ext(path))]
}

// Token is a coloured range of bytes in a line. Text outside every token is plain.
type Token struct {
	Start, End int
	Role       string // the name of a role in a theme
}

const (
	maxHighlightBytes = 1000 // of one line; this bounds the cost of drawing a frame
	maxCachedLines    = 1000 // lines
)

// lexInput is a line and the lexer state in which it starts. It is the key of the token cache.
type lexInput struct{ state, text string }

// highlighter colours the lines of one text on demand.
type highlighter struct {
	language Language
	lexer    chroma.Lexer
	blocks   []block // the block that is open after each line scanned so far
	cache    map[lexInput][]Token
}

func (h *highlighter) invalidateFrom(from int) { h.blocks = h.blocks[:min(from, len(h.blocks))] }

// tokens returns the tokens of line n, counted from 0. It reads the text by calling line. The caller must not modify
// the result.
func (h *highlighter) tokens(n int, line func(int) string) []Token {
	if h.language == Plain {
		return nil
	}
	key := lexInput{"root", line(n)}
	key.text = key.text[:min(len(key.text), maxHighlightBytes)]
	if open := h.blockBefore(n, line); open.indent > 0 && (h.language == Markdown || withinScalar(open.indent, key.text)) {
		key.state = "block"
		if open.shell {
			key.state = "shell"
		}
	}
	tokens, ok := h.cache[key]
	if !ok {
		if h.cache == nil || len(h.cache) > maxCachedLines {
			h.cache = map[lexInput][]Token{}
		}
		key.text = strings.Clone(key.text) // The cache must not keep a long line alive.
		tokens = h.lex(key)
		if h.language == YAML && key.state == "root" {
			tokens = h.colourCommands(key.text, tokens)
		}
		h.cache[key] = tokens
	}
	return tokens
}

// blockBefore returns the block that is open at the start of line n.
func (h *highlighter) blockBefore(n int, line func(int) string) (open block) {
	if known := min(n, len(h.blocks)); known > 0 {
		open = h.blocks[known-1]
	}
	for i := len(h.blocks); i < n; i++ {
		open = blockAfter(h.language, open, line(i))
		h.blocks = append(h.blocks, open)
	}
	return open
}

func (h *highlighter) lex(line lexInput) (tokens []Token) {
	if h.lexer == nil {
		h.lexer = chroma.MustNewLexer(&chroma.Config{}, h.language.rules)
	}
	next, err := h.lexer.Tokenise(&chroma.TokeniseOptions{State: line.state}, line.text)
	if err != nil {
		return nil
	}
	at := 0
	for _, token := range next.Tokens() {
		start := at
		// Advance by runes, because chroma turns an invalid byte into the longer U+FFFD.
		for range utf8.RuneCountInString(token.Value) {
			_, size := utf8.DecodeRuneInString(line.text[at:])
			at += size
		}
		if role := roleOf(token.Type); role != "" {
			tokens = append(tokens, Token{start, at, role})
		}
	}
	return tokens
}
