package loop

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"
)

const (
	// matchTimeout and maxBacktrack, in words of memory, stop a pattern that backtracks without end.
	matchTimeout = 5 * time.Second
	maxBacktrack = 4 << 20
	maxPattern   = 64 << 10
)

// Pattern is a JavaScript regular expression.
type Pattern struct {
	Source string
	re     *regexp2.Regexp
}

func compilePattern(source string) (*Pattern, error) {
	if len(source) > maxPattern {
		return nil, errors.New("it is longer than the limit of 64 KiB")
	}
	re, err := regexp2.Compile(source, regexp2.ECMAScript, regexp2.OptionMaxBacktrackingStackSize(maxBacktrack))
	if err != nil {
		return nil, err
	}
	re.MatchTimeout = matchTimeout
	return &Pattern{Source: source, re: re}, nil
}

// Find returns the first match in text followed by its groups, or nil if there is none.
func (p *Pattern) Find(text string) ([]string, error) {
	m, err := p.re.FindStringMatch(text)
	if errors.Is(err, regexp2.ErrBacktrackingStackLimit) {
		return nil, fmt.Errorf(`the pattern /%s/ needs too much memory for this output; repeat a character class such as [\s\S], not a group`, p.Source)
	}
	if err != nil {
		// The library's error quotes the whole input, so it is not wrapped.
		return nil, fmt.Errorf("the pattern /%s/ took more than %s; write it without nested repetition", p.Source, matchTimeout)
	}
	if m == nil {
		return nil, nil
	}
	var groups []string
	for _, g := range m.Groups() {
		groups = append(groups, g.String())
	}
	return groups, nil
}

// Takes reports whether an output matches the edge's pattern. Trailing newlines are ignored, so $ matches at the
// end of the last line.
func (e Edge) Takes(output string) (bool, error) {
	for _, text := range []string{output, strings.TrimRight(output, "\r\n")} {
		match, err := e.Pattern.Find(text)
		if err != nil {
			return false, fmt.Errorf("%s:%d: %w", e.Span.File, e.Span.Start.Line, err)
		}
		if match != nil || !strings.HasSuffix(output, "\n") || !strings.Contains(e.Pattern.Source, "$") {
			return match != nil, nil
		}
	}
	return false, nil
}
