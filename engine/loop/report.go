package loop

import (
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

const (
	// guessBudget bounds the comparisons spent on "did you mean", so that a
	// large file in which every name is wrong is still checked in linear time.
	guessBudget  = 200_000
	longestGuess = 64
	mostListed   = 12
)

// file is a text that spans point into.
type file struct {
	path string
	src  *tree.Source
}

func (f file) span(r tree.Range) Span {
	s := Span{File: f.path}
	s.Start.Line, s.Start.Col = f.src.Position(r.Start)
	s.End.Line, s.End.Col = f.src.Position(r.End)
	return s
}

func (c *compiler) fail(code string, at Span, message, suggestion string) *Diagnostic {
	d := &Diagnostic{Severity: Error, Code: code, Span: at, Message: message, Suggestion: suggestion}
	if c.instance != nil {
		d.note(c.instance.Span, "in this instance")
	}
	c.found = append(c.found, d)
	return d
}

func (c *compiler) warn(code string, at Span, message, suggestion string) *Diagnostic {
	d := c.fail(code, at, message, suggestion)
	d.Severity = Warning
	return d
}

func (d *Diagnostic) note(at Span, message string) { d.Notes = append(d.Notes, Note{at, message}) }

func (d *Diagnostic) fix(title string, at Span, text string) {
	d.Fixes = append(d.Fixes, Fix{Title: title, Edits: []Edit{{Span: at, Text: text}}})
}

// problem reports what is wrong with the text of a file.
func (c *compiler) problem(in file, p tree.Problem) {
	code := [...]string{
		tree.Syntax: codeSyntax, tree.Encoding: codeEncoding, tree.ColonInValue: codeColonInValue,
		tree.DuplicateKey: codeDuplicateKey, tree.SecondDocument: codeSecondDocument, tree.TooLarge: codeTooLarge,
	}[p.Fault]
	d := c.fail(code, in.span(p.Range), p.Message, p.Cure)
	if p.Replacement != "" {
		d.Suggestion += ": " + p.Replacement
		d.fix("Quote the value", d.Span, p.Replacement)
	}
	if p.First != nil {
		d.note(in.span(*p.First), "the first is here")
	}
}

// word is a name as it stands in a file, perhaps inside a longer value.
type word struct {
	text  string
	span  Span
	exact bool // the span holds just this text, so a fix may replace it
}

func (c *compiler) word(v *tree.Value) word { return c.wordIn(v.Text, v.Inner, v.Range) }

// wordIn finds text within a range. Where escapes hide it, the word is shown at whole.
func (f file) wordIn(text string, within, whole tree.Range) word {
	if at, ok := f.src.Find(text, within); ok && text != "" {
		return word{text, f.span(at), true}
	}
	return word{text, f.span(whole), false}
}

// unknown reports a word that is none of the known ones. If one of them is
// close, that is the suggestion in place of cure, and is returned.
func (c *compiler) unknown(code string, w word, message string, known []string, cure string) string {
	d := c.fail(code, w.span, message, cure)
	guess := c.closest(w.text, known)
	if guess != "" {
		d.Suggestion = fmt.Sprintf("did you mean %q?", guess)
		if w.exact {
			d.fix("Change to "+guess, w.span, guess)
		}
	}
	return guess
}

func (c *compiler) closest(text string, known []string) string {
	c.guesses += len(known)
	if c.guesses > guessBudget || len(text) > longestGuess || text == "" {
		return ""
	}
	best, least := "", max(len(text), 3)/3+1
	for _, name := range known {
		if max(len(name)-len(text), len(text)-len(name)) >= least || name == text {
			continue
		}
		if d := distance(strings.ToLower(text), strings.ToLower(name)); d < least {
			best, least = name, d
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			change := old[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, old[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}

// either lists names as "a, b or c".
func either(names []string) string {
	switch last := len(names) - 1; {
	case last < 1:
		return strings.Join(names, "")
	case last >= mostListed:
		return strings.Join(names[:mostListed], ", ") + ", …"
	default:
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
}
