package review

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/markdown"
	"github.com/loopdesk/loopdesk/ui/internal/paint"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// The summary shows no more than this of what has pages of its own.
const mostSummaryFiles, mostPreviewRows, mostPreviewBytes, mostQuotedRows = 30, 12, 8 << 10, 4

func (s *Screen) summaryRows(width int) []widget.Row {
	width = min(width-1, mostSummaryWidth) // The last column keeps the text off the scroll bar.
	var rows []widget.Row
	section := func(title string, content []widget.Row) {
		if len(content) > 0 {
			rows = append(append(rows, nil, widget.Section(title, width)), content...)
		}
	}
	if s.gate.Label != "" {
		rows = widget.Wrapped(themes.Title, s.gate.Label, width)
	}
	rows = append(rows, s.choiceRows(width)...)
	if s.gate.Figures != "" {
		rows = append(rows, widget.Wrapped(themes.Dim, "So far: "+s.gate.Figures, width)...)
	}
	if s.gate.Show != "" {
		section("Shown by the gate", widget.Wrapped(themes.Text, strings.TrimRight(withoutColours(s.gate.Show), "\n"), width))
	}
	if s.work != nil {
		section("Checks", s.checkRows())
		section(fmt.Sprint("Your comments of round ", s.work.Round-1), s.earlierRows(width))
		if strings.TrimSpace(s.work.AnswerText) != "" {
			section("The last answer of "+s.work.Answer.Node, markdown.Render(withoutColours(s.work.AnswerText), width))
		}
	}
	section("Not sent yet", s.draftRows(width))
	for _, d := range s.gate.Documents {
		section(d.File, previewRows(d, width))
	}
	title := "Changed in the workspace"
	if name := s.base().Name; name != "" {
		title += " since " + name
	}
	section(title, s.changeRows(width))
	section("Ran since the last human move", s.gate.Since)
	return rows
}

// withoutColours removes the codes with which a program colours its output. Any other control character stays visible.
func withoutColours(text string) string {
	return regexp.MustCompile(`\x1b\[[0-9;:]*m`).ReplaceAllString(text, "")
}

func (s *Screen) choiceRows(width int) (rows []widget.Row) {
	widest := 0
	for _, move := range s.gate.Choices {
		widest = max(widest, paint.Width(verbOf(move)))
	}
	for _, move := range s.gate.Choices {
		rows = append(rows, widget.Wrapped(themes.Dim, widget.Pad(verbOf(move), widest+1)+destinationOf(move), width)...)
	}
	return rows
}

func (s *Screen) checkRows() (rows []widget.Row) {
	for _, check := range s.work.Checks {
		v, row, result := check.Visit, widget.Styled(themes.OK, "✓ "), ""
		if v.Failed() || v.TimedOut || v.Exit != nil && *v.Exit != 0 {
			row, result = widget.Styled(themes.Error, "✗ "), display.Exit(v)
		} else if v.WasSkipped() {
			row, result = widget.Styled(themes.Dim, "⊘ "), v.Outcome
		}
		row = row.Add(themes.Text, v.Node).Add(themes.Dim, "  "+display.Join("  ", result, display.Duration(v.Busy)))
		if check.Stale {
			row = row.Add(themes.Warning, "  files changed after it")
		}
		rows = append(rows, row)
	}
	return rows
}

// barred wraps a text behind a bar at the left.
func barred(bar string, role themes.Role, text string, width int) (rows []widget.Row) {
	for _, row := range widget.Wrapped(role, text, width-2) {
		rows = append(rows, append(widget.Styled(themes.Dim, bar+" "), row...))
	}
	return rows
}

func (s *Screen) earlierRows(width int) (rows []widget.Row) {
	for _, e := range s.work.Earlier {
		role := themes.OK
		if e.Fate == engine.LinesUnchanged || e.Fate == engine.LinesUnknown {
			role = themes.Warning
		}
		fate := "  " + fateName(e.Fate)
		rows = append(rows, widget.Styled(themes.Accent, keepEnd(placeName(e.Comment), width-len(fate))).Add(role, fate))
		if e.Quote != "" {
			quote := barred(">", themes.Dim, strings.TrimRight(e.Quote, "\n"), width)
			rows = append(rows, quote[:min(len(quote), mostQuotedRows)]...)
		}
		rows = append(rows, barred("┃", themes.Text, e.Text, width)...)
	}
	return rows
}

func (s *Screen) draftRows(width int) (rows []widget.Row) {
	if s.draft.Note != "" && s.mode != deciding {
		rows = append(append(rows, widget.Styled(themes.Accent, "The note")), barred("┃", themes.Text, s.draft.Note, width)...)
	}
	for _, c := range s.draft.Comments {
		rows = append(append(rows, widget.Styled(themes.Accent, keepEnd(placeName(c.Comment), width))), barred("┃", themes.Text, c.Text, width)...)
	}
	return rows
}

// previewRows returns the start of a document, and whether it was revised.
func previewRows(d Document, width int) (rows []widget.Row) {
	if d.Before != nil && *d.Before == d.Text {
		rows = widget.Wrapped(themes.Warning, "It is unchanged since it was last judged.", width)
	} else if d.Before != nil {
		rows = widget.Wrapped(themes.Dim, "Its page marks what changed since it was last judged.", width)
	}
	body := withoutFrontmatter(d.Text)
	start := markdown.Render(body[:min(len(body), mostPreviewBytes)], width)
	rows = append(rows, start[:min(len(start), mostPreviewRows)]...)
	if len(start) > mostPreviewRows || len(body) > mostPreviewBytes {
		rows = append(rows, widget.Styled(themes.Dim, "⋯ n leads to the whole document"))
	}
	return rows
}

func withoutFrontmatter(text string) string {
	if _, body, closed := strings.Cut(text, "\n---\n"); closed && strings.HasPrefix(text, "---\n") {
		return body
	}
	return text
}

func (s *Screen) changeRows(width int) (rows []widget.Row) {
	changes, read := s.changes[s.base().Tree]
	switch {
	case s.work != nil && s.work.Tree == "":
		return widget.Wrapped(themes.Dim, "The files cannot be compared: "+s.work.NoChanges, width)
	case !read:
		return widget.Wrapped(themes.Dim, "◷ Comparing…", width)
	case changes.Err != nil:
		return widget.Wrapped(themes.Error, "✗ "+changes.Err.Error(), width)
	case len(changes.Files) == 0:
		rows = widget.Wrapped(themes.Dim, "No file changed.", width)
	}
	for _, f := range byFolder(changes.Files)[:min(len(changes.Files), mostSummaryFiles)] {
		rows = append(rows, fileRow(f, themes.Text, width))
	}
	if rest := len(changes.Files) - mostSummaryFiles; rest > 0 {
		rows = append(rows, widget.Styled(themes.Dim, "⋯ and "+widget.Count(rest, "more file")))
	}
	if len(s.work.LeftOut) > 0 {
		rows = append(rows, widget.Wrapped(themes.Warning, "New, but left out of this review: "+strings.Join(s.work.LeftOut, ", "), width)...)
	}
	return rows
}

// fileRow names a changed file, with its numbers of lines and what else happened to it.
func fileRow(f *diffview.File, role themes.Role, width int) widget.Row {
	counts := lineCounts(f.Added, f.Removed)
	return append(widget.Styled(role, keepEnd(f.Path, width-counts.Width()-1)+" "), counts...).Add(themes.Dim, "  "+f.Summary())
}
