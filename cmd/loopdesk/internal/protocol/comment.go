package protocol

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/loopdesk/loopdesk/engine"
)

// Comment is a comment as a caller gives it.
type Comment struct {
	Path    string `json:"path" jsonschema:"A document of the run, or a file from the top of the repository or from the run's working directory"`
	Line    int    `json:"line,omitempty" jsonschema:"The line, from 1; left out for the whole file"`
	EndLine int    `json:"endLine,omitempty" jsonschema:"The last line of a range"`
	Removed bool   `json:"removed,omitempty" jsonschema:"True for lines that the work removed, numbered as before the change"`
	Text    string `json:"text" jsonschema:"The person's words"`
}

// engineComments converts comments. The bare name of a document means that document, even if the project has a file of that name.
func engineComments(r *engine.Run, s engine.Snapshot, given []Comment) ([]engine.Comment, error) {
	if len(given) == 0 {
		return nil, nil
	}
	documents, err := r.Documents(s)
	var comments []engine.Comment
	for _, c := range given {
		isDocument := !c.Removed && slices.ContainsFunc(documents, func(d engine.Document) bool { return d.File == c.Path && d.Hash != "" })
		comments = append(comments, engine.Comment{Path: c.Path, Document: isDocument, Line: c.Line, EndLine: c.EndLine, Removed: c.Removed, Text: c.Text})
	}
	return comments, err
}

// ParseComments reads comments of the form "PATH[:LINE[-LINE]] TEXT". A path may hold spaces and colons, so the place
// is the longest beginning that names a file. If none does, it is the likeliest one, which Gate then refuses by name.
func ParseComments(ctx context.Context, r *engine.Run, args []string) ([]Comment, error) {
	if len(args) == 0 {
		return nil, nil
	}
	s, err := r.Snapshot()
	if err != nil {
		return nil, err
	}
	exists := func(c Comment) bool {
		_, err := r.CheckComment(ctx, s, engine.Comment{Path: c.Path, Text: c.Text})
		return err == nil
	}
	var comments []Comment
	for _, arg := range args {
		c, err := parseComment(arg, exists)
		if err != nil {
			return nil, err
		}
		comments = append(comments, c)
	}
	return comments, nil
}

func parseComment(arg string, exists func(Comment) bool) (Comment, error) {
	all := readings(strings.TrimSpace(arg))
	if len(all) == 0 {
		return Comment{}, UsageError(fmt.Sprintf("--comment %q needs a place and then words, as in 'main.go:18 check the error'", arg))
	}
	hasLine := func(c Comment) bool { return c.Line != 0 }
	// A place with a line is seldom there by chance, so those are tried first.
	withLine := slices.DeleteFunc(slices.Clone(all), func(c Comment) bool { return !hasLine(c) })
	whole := slices.DeleteFunc(slices.Clone(all), hasLine)
	slices.Reverse(whole)
	candidates := slices.Concat(withLine, whole)
	if i := slices.IndexFunc(candidates, exists); i >= 0 {
		return candidates[i], nil
	}
	return slices.Concat(withLine, all)[0], nil
}

// maxPathWords is the most words that the path of a comment can have.
const maxPathWords = 12

var linesSuffix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(.+):([1-9]\d{0,8})(?:-([1-9]\d{0,8}))?:?$`)
})

// readings returns each way to split a comment into its place and its text, the shortest place first.
func readings(arg string) []Comment {
	var all []Comment
	words := 0
	for i, char := range arg {
		place := arg[:i]
		if !unicode.IsSpace(char) || strings.TrimSpace(place) != place {
			continue
		}
		text := strings.TrimSpace(arg[i:])
		if m := linesSuffix().FindStringSubmatch(place); m != nil {
			line, _ := strconv.Atoi(m[2])
			endLine, _ := strconv.Atoi(m[3]) // It is zero if there is no range.
			all = append(all, Comment{Path: m[1], Line: line, EndLine: endLine, Text: text})
		}
		all = append(all, Comment{Path: place, Text: text})
		words++
		if words == maxPathWords {
			break
		}
	}
	return all
}
