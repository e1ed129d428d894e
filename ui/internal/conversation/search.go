package conversation

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/output"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// copyLimit is the size of the largest copy, as for a log.
const copyLimit = 1 << 20

// search is the state of a search through a transcript.
type search struct {
	pattern  *regexp.Regexp // This is nil while there is no search.
	match    place
	matched  bool
	revealed int // This entry is open only because the match is in it.
	outcome  output.Outcome
}

// find starts a search from the top of the screen. An empty query ends it, and leaves the match's entry open.
func (p *pager) find(ctx context.Context, query string) {
	if query == "" {
		if p.search.revealed != none {
			p.opened[p.search.revealed] = true
		}
		p.search = search{revealed: none}
		return
	}
	p.search.pattern, p.search.matched = regexp.MustCompile("(?i)"+regexp.QuoteMeta(strings.ToValidUTF8(query, "�"))), false
	p.nextMatch(ctx, 1)
}

// nextMatch goes to the next line with a match, or to the previous one if by is -1, round the ends.
func (p *pager) nextMatch(ctx context.Context, by int) {
	s, count := &p.search, p.source.Len()
	if s.pattern == nil {
		return
	}
	from := place{p.top.entry, p.top.line - 1}
	if s.matched {
		from = s.match
	}
	for step := 0; step <= count && count > 0 && ctx.Err() == nil; step++ {
		unwrapped := from.entry + step*by
		index := (unwrapped + count) % count
		lines := p.matchingLines(index)
		if by < 0 {
			slices.Reverse(lines)
		}
		for _, line := range lines {
			if step > 0 || (line-from.line)*by > 0 {
				s.match, s.matched, s.revealed, s.outcome = place{index, line}, true, index, output.Found
				if index != unwrapped {
					s.outcome = output.Wrapped
				}
				p.chosen = index
				p.reveal(s.match)
				return
			}
		}
	}
	s.outcome, s.revealed = output.NotFound, none
}

// matchingLines returns the lines of an open entry that match. A match that wrapping has parted counts for the first line.
func (p *pager) matchingLines(index int) (lines []int) {
	e := p.entry(index)
	inSource := e.Kind != engine.EntryAttempt && p.search.pattern.MatchString(plain(e))
	if !inSource && e.Kind != engine.EntryText { // Rendered Markdown can match where its source does not.
		return nil
	}
	rows := render(e, true, p.width, p.now)
	for i, row := range rows {
		if p.search.pattern.MatchString(textOf(row)) {
			lines = append(lines, i)
		}
	}
	if len(lines) == 0 && inSource && len(rows) > 0 {
		return []int{0}
	}
	return lines
}

// highlight returns a row with its matches marked.
func highlight(row widget.Row, pattern *regexp.Regexp) (lit widget.Row) {
	matches, start := pattern.FindAllStringIndex(textOf(row), -1), 0
	for _, span := range row {
		done := 0
		for _, m := range matches {
			if from, to := max(m[0]-start, 0), min(m[1]-start, len(span.Text)); from < to {
				lit = lit.Add(span.Role, span.Text[done:from]).Add(themes.SearchMatch, span.Text[from:to])
				done = to
			}
		}
		lit = lit.Add(span.Role, span.Text[done:])
		start += len(span.Text)
	}
	return lit
}

// underlineMatches draws the matches of a row again, underlined.
func underlineMatches(pen widget.Pen, area widget.Rect, row widget.Row) {
	for i, span := range row {
		if x := row[:i].Width(); span.Role == themes.SearchMatch {
			paint.Text(pen.Screen, area.X+x, area.Y, area.W-x, span.Text, pen.Theme.Style(themes.SearchMatch).Underline(true))
		}
	}
}

// excerpt returns all of the chosen entry if that is on the screen, and otherwise the screen's text.
func (p *pager) excerpt() (string, error) {
	var text strings.Builder
	for _, l := range p.visible() {
		if l.entry == p.chosen {
			return p.text(l.entry, l.entry+1)
		}
		text.WriteString(strings.TrimRight(paint.Clean(textOf(l.row)), " ") + "\n")
	}
	return text.String(), nil
}

// text returns the entries from one index up to another in full. Control characters become their symbols.
func (p *pager) text(from, to int) (string, error) {
	var text strings.Builder
	for i := from; i < to; i++ {
		e := p.entry(i)
		if isFirstAttempt(i, e) {
			continue
		}
		for line := range strings.Lines(plain(e)) {
			cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
			for j, cell := range cells {
				cells[j] = paint.Clean(cell)
			}
			text.WriteString(strings.Join(cells, "\t") + "\n")
			if text.Len() > copyLimit {
				return "", errors.New("it is more than 1 MiB; loopdesk logs RUN --json prints the transcript")
			}
		}
	}
	return text.String(), nil
}
