package engine

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Fate is what became of the lines that a comment was about.
type Fate string

// The fates of a comment's lines.
const (
	LinesUnchanged Fate = "unchanged"
	LinesChanged   Fate = "changed"
	LinesGone      Fate = "gone"    // The lines, or their file, were removed.
	LinesUnknown   Fate = "unknown" // One of the two versions cannot be read.
)

// EarlierComment is a comment of the last round, with the place that its lines have now.
type EarlierComment struct {
	Comment
	Fate Fate
	// NowLine and NowEndLine are the lines that stand there now. For lines that are gone, both are the line before
	// the gap. They are zero for a comment on a whole file or on removed lines.
	NowLine, NowEndLine int
}

func (r *Run) earlierComments(ctx context.Context, s Snapshot, tree string) []EarlierComment {
	last, decided := s.Gates[s.At].Last()
	if !decided || s.State.Finished(s.At) == nil {
		return nil
	}
	thenTree := treeAfter(s, s.State.Finished(s.At))
	var earlier []EarlierComment
	for _, c := range last.Comments {
		var then, now string
		thenErr, nowErr := ErrNoCheckpoint, ErrNoCheckpoint
		if c.Document {
			then, thenErr = r.Stored(last.Judged[c.Path])
			now, _, nowErr = r.Read(c.Path)
		} else if thenTree != "" && tree != "" {
			then, thenErr = r.FileAt(ctx, s, thenTree, c.Path)
			now, nowErr = r.FileAt(ctx, s, tree, c.Path)
		}
		e := EarlierComment{Comment: c, Fate: LinesUnknown}
		if errors.Is(nowErr, fs.ErrNotExist) {
			e.Fate = LinesGone
		} else if thenErr == nil && nowErr == nil {
			e.follow(then, now)
		}
		earlier = append(earlier, e)
	}
	return earlier
}

// follow finds the comment's lines in the new text of their file.
func (e *EarlierComment) follow(then, now string) {
	e.Fate = LinesUnchanged
	if e.Line == 0 || e.Removed {
		if then != now {
			e.Fate = LinesChanged
		}
		return
	}
	// Lines count from 0 here, and each range ends before its end.
	start, end := e.Line-1, max(e.EndLine, e.Line)
	newStart, newEnd, shift := start, end, 0
	for _, edit := range udiff.Lines(then, now) {
		from, to := countLines(then[:edit.Start]), countLines(then[:edit.End])
		added := countLines(edit.New)
		growth := added - (to - from)
		switch {
		case to <= start:
			newStart, newEnd = newStart+growth, newEnd+growth
		case from < end:
			e.Fate = LinesChanged
			if from < start {
				newStart = from + shift
			}
			newEnd = max(end, to) + shift + growth
		}
		shift += growth
	}
	e.NowLine, e.NowEndLine = newStart+1, newEnd
	if newEnd <= newStart {
		e.Fate, e.NowLine, e.NowEndLine = LinesGone, max(newStart, 1), max(newStart, 1)
	}
}

// countLines counts the lines of a text, a last one with no line end included.
func countLines(text string) int {
	if text == "" {
		return 0
	}
	return strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
}
