package machine

import (
	"fmt"
	"strings"
)

// Comment is what a person wrote about one place in the work that a gate showed.
type Comment struct {
	// Path is a file of the repository, from its top, or the file of one of the run's documents.
	Path     string `json:"path"`
	Document bool   `json:"document,omitempty"` // Document is true if Path is in the run's folder.
	Line     int    `json:"line,omitempty"`     // Line counts from 1. It is zero for a comment on the whole file.
	EndLine  int    `json:"endLine,omitempty"`  // EndLine is the last line of a range, or zero for one line.
	// Removed is true if the lines are those of the baseline, which the work has taken out.
	Removed bool   `json:"removed,omitempty"`
	Text    string `json:"text"`
	Quote   string `json:"quote,omitempty"` // Quote is the text of the lines. The engine fills it in.
}

// CommentPlace returns a comment's place as PATH, PATH:LINE or PATH:LINE-LINE.
func CommentPlace(c Comment) string {
	switch {
	case c.EndLine != 0:
		return fmt.Sprintf("%s:%d-%d", c.Path, c.Line, c.EndLine)
	case c.Line != 0:
		return fmt.Sprintf("%s:%d", c.Path, c.Line)
	}
	return c.Path
}

// noteWithComments returns what an agent is told of a decision: the note, then each comment under its place and its lines.
func noteWithComments(note string, comments []Comment) string {
	if len(comments) == 0 {
		return note
	}
	var parts []string
	if strings.TrimSpace(note) != "" {
		parts = append(parts, strings.TrimRight(note, "\n"))
	}
	for _, c := range comments {
		heading := "Comment on " + CommentPlace(c)
		if c.Document {
			heading += " (in the run's folder)"
		} else if c.Removed {
			heading += " (removed; numbered as before the change)"
		}
		lines := []string{heading + ":"}
		for line := range strings.Lines(c.Quote) {
			lines = append(lines, "> "+strings.TrimSuffix(line, "\n"))
		}
		parts = append(parts, strings.Join(append(lines, strings.TrimRight(c.Text, "\n")), "\n"))
	}
	return strings.Join(parts, "\n\n")
}

// summarizeComments returns the note and the comments without the text of their lines, for the timeline.
func summarizeComments(note string, comments []Comment) string {
	var parts []string
	if note != "" {
		parts = append(parts, note)
	}
	for _, c := range comments {
		parts = append(parts, CommentPlace(c)+" "+c.Text)
	}
	return strings.Join(parts, "; ")
}
