package loop

import (
	"strconv"
	"strings"
	"time"
)

// Artifact is a document that nodes write into the run folder.
type Artifact struct {
	Name  string
	File  string // a file name; {attempt} in it gives each attempt its own file
	Guard *Check // nil for the built-in guard
	// Unguarded is set where no guard runs at all: the file need only exist.
	Unguarded bool
	Span      Span
}

// PerAttempt reports whether each attempt writes a file of its own.
func (a *Artifact) PerAttempt() bool { return strings.Contains(a.File, "{attempt}") }

// FileAt returns the file's name at that attempt.
func (a *Artifact) FileAt(attempt int) string {
	return strings.ReplaceAll(a.File, "{attempt}", strconv.Itoa(attempt))
}

// Questions says where agents put their questions.
type Questions struct {
	File     string // a file name that holds {n} once
	OnAnswer *Check // nil to write the answer into the question's frontmatter
}

// Check is a guard, an entry check, a preflight or an answer check. With
// neither Cmd nor Module it is the built-in guard.
type Check struct {
	Requires []string
	Headings []string

	Clean bool // the repository must have no uncommitted changes

	Cmd string // run by sh

	Hook   string // file#export, as it is written
	Module string // its file, absolute
	Export string

	Timeout time.Duration // zero for the default
	Span    Span
}
