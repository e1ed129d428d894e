package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/document"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// A comment quotes at most this many lines, and this many characters of each.
const (
	maxQuoteLines = 40
	maxQuoteWidth = 300
)

// CheckComment returns a comment as Decide would record it, with its Path, Document and Quote filled in. It gives a
// *Refusal if the comment has no text, or its file or lines do not exist.
func (r *Run) CheckComment(ctx context.Context, s Snapshot, c Comment) (Comment, error) {
	comments, err := r.completeComments(ctx, s, Decision{Comments: []Comment{c}})
	if err != nil {
		return c, err
	}
	return comments[0], nil
}

// completeComments returns a decision's comments as they are recorded, or a refusal that names every bad one.
func (r *Run) completeComments(ctx context.Context, s Snapshot, d Decision) ([]Comment, error) {
	if len(d.Comments) == 0 {
		return nil, nil
	}
	files, err := r.reviewedFiles(ctx, s, d)
	if err != nil {
		return nil, err
	}
	var comments []Comment
	var problems []string
	for _, given := range d.Comments {
		c, err := files.complete(ctx, given)
		if err != nil {
			problems = append(problems, fmt.Sprintf("the comment on %s: %v", machine.CommentPlace(given), err))
		}
		comments = append(comments, c)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(problems) > 0 {
		return nil, &Refusal{Reasons: problems}
	}
	return comments, nil
}

func (f reviewedFiles) complete(ctx context.Context, c Comment) (Comment, error) {
	switch {
	case strings.TrimSpace(c.Text) == "":
		return c, errors.New("it has no text; say what to change")
	case c.Line < 0 || c.EndLine != 0 && (c.Line == 0 || c.EndLine < c.Line):
		return c, errors.New("lines count from 1, and a range names its first line first")
	case c.Removed && (c.Document || f.base == ""):
		return c, errors.New("there is no earlier version to find removed lines in; comment on the whole file")
	case c.EndLine == c.Line:
		c.EndLine = 0
	}
	c, text, err := f.find(ctx, c)
	if errors.Is(err, fs.ErrNotExist) {
		return c, fmt.Errorf("there is no such file among the run's documents or in %s", f.top)
	} else if err != nil {
		return c, err
	}
	c.Quote, err = quote(document.Text([]byte(text)), c.Line, max(c.Line, c.EndLine))
	return c, err
}

// quote returns the lines from first to last, cut to a size that suits a prompt. It is empty if first is zero.
func quote(text string, first, last int) (string, error) {
	switch count := countLines(text); {
	case first == 0:
		return "", nil
	case count == 0:
		return "", errors.New("the file is empty; comment on the whole file")
	case last > count:
		return "", fmt.Errorf("the file ends at line %d", count)
	}
	var lines []string
	number := 0
	for line := range strings.Lines(text) {
		number++
		if number > last || len(lines) == maxQuoteLines {
			break
		}
		if number >= first {
			lines = append(lines, quoteLine(line))
		}
	}
	if last-first >= maxQuoteLines {
		lines = append(lines, fmt.Sprintf("… and on to line %d", last))
	}
	return strings.Join(lines, "\n"), nil
}

// quoteLine cuts a line, and replaces the bytes that JSON or a command's argument cannot hold.
func quoteLine(line string) string {
	line = strings.TrimRight(line, "\r\n")
	if cut := fmt.Sprintf("%.*s", maxQuoteWidth, line); cut != line {
		line = cut + "…"
	}
	return strings.ToValidUTF8(strings.ReplaceAll(line, "\x00", "\uFFFD"), "\uFFFD")
}
