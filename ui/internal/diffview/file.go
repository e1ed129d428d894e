// Package diffview parses patches and shows the diff of a file. It is the one diff view of the IDE.
package diffview

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// These are git's modes for what is not an ordinary file.
const (
	executableMode = 0o100755
	linkMode       = 0o120000
	submoduleMode  = 0o160000
)

// A diff with more changed lines or bytes than these starts folded.
const (
	hugeLines = 3000
	hugeBytes = 512 << 10
)

// File is the diff of one file.
type File struct {
	Path           string // Path is the file's new path, or its old one if it was deleted.
	OldPath        string // OldPath is the path that the file had before. It equals Path unless the file was renamed or copied.
	Added, Removed int
	ID             string // ID changes when the file's diff does.

	facts   []string
	lines   []line
	size    int  // size is the number of bytes in lines.
	mayGoOn bool // mayGoOn is true if the file may have more lines after the last hunk.
}

// line is a line of a diff.
type line struct {
	text      string
	op        gitdiff.LineOp
	old, new  int // These count from 1. They are zero on the side that lacks the line.
	partner   int // partner is the distance to the line that this one replaces or is replaced by, or zero.
	noNewline bool
}

// number returns the line's number on the old or the new side.
func (l *line) number(old bool) int {
	if old {
		return l.old
	}
	return l.new
}

// Parse reads a patch as git prints it. No two of its results have the same path.
func Parse(patch string) ([]*File, error) {
	parsed, _, err := gitdiff.Parse(strings.NewReader(patch))
	if err != nil {
		return nil, fmt.Errorf("the patch cannot be read: %w", err)
	}
	files := make([]*File, 0, len(parsed))
	for i := 0; i < len(parsed); i++ {
		parts := parsed[i : i+1]
		// Git prints a change of type, such as from a file to a link, as a deletion followed by a creation.
		if i+1 < len(parsed) && parsed[i].IsDelete && parsed[i+1].IsNew && parsed[i].OldName == parsed[i+1].NewName {
			parts = parsed[i : i+2]
			i++
		}
		files = append(files, newFile(parts))
	}
	return files, nil
}

func newFile(parts []*gitdiff.File) *File {
	first, last := parts[0], parts[len(parts)-1]
	f := &File{Path: cmp.Or(last.NewName, first.OldName), OldPath: cmp.Or(first.OldName, last.NewName), facts: factsOf(first)}
	if len(parts) > 1 {
		f.facts = []string{"changed from " + kindOf(first.OldMode) + " to " + kindOf(last.NewMode)}
	}
	if first.IsBinary || last.IsBinary {
		f.facts = append(f.facts, "binary")
	}
	hash := sha256.New()
	var buffer []byte
	for _, part := range parts {
		buffer = fmt.Appendf(buffer[:0], "%q %q %o %o %s %s\n", part.OldName, part.NewName, part.OldMode, part.NewMode, part.OldOIDPrefix, part.NewOIDPrefix)
		for _, hunk := range part.TextFragments {
			f.addHunk(hunk)
			buffer = append(buffer, hunk.Header()...)
			for _, l := range hunk.Lines {
				buffer = append(append(buffer, byte(l.Op)), l.Line...)
			}
		}
		hash.Write(buffer)
	}
	f.ID = hex.EncodeToString(hash.Sum(nil)[:12])
	return f
}

func (f *File) addHunk(hunk *gitdiff.TextFragment) {
	const contextLines = 3 // Git prints fewer only at the end of the file.
	oldNumber, newNumber := int(hunk.OldPosition), int(hunk.NewPosition)
	f.lines = slices.Grow(f.lines, len(hunk.Lines))
	for _, from := range hunk.Lines {
		l := line{text: strings.TrimSuffix(from.Line, "\n"), op: from.Op, noNewline: from.NoEOL()}
		if from.Old() {
			l.old = oldNumber
			oldNumber++
		}
		if from.New() {
			l.new = newNumber
			newNumber++
		}
		f.lines, f.size = append(f.lines, l), f.size+len(l.text)
		f.mayGoOn = hunk.TrailingContext >= contextLines && !l.noNewline
	}
	f.Added, f.Removed = f.Added+int(hunk.LinesAdded), f.Removed+int(hunk.LinesDeleted)
}

func factsOf(f *gitdiff.File) (facts []string) {
	switch {
	case f.IsNew:
		facts = append(facts, "new "+kindOf(f.NewMode))
	case f.IsDelete:
		facts = append(facts, "deleted "+kindOf(f.OldMode))
	case f.IsRename:
		facts = append(facts, "renamed from "+f.OldName)
	case f.IsCopy:
		facts = append(facts, "copied from "+f.OldName)
	}
	switch {
	case f.IsNew || f.IsDelete:
		if len(f.TextFragments) == 0 && !f.IsBinary {
			facts = append(facts, "empty")
		}
	case f.NewMode != 0 && f.NewMode != f.OldMode:
		facts = append(facts, fmt.Sprintf("mode %o → %o", f.OldMode, f.NewMode))
	case f.OldMode == linkMode || f.OldMode == submoduleMode:
		facts = append(facts, kindOf(f.OldMode))
	}
	return facts
}

func kindOf(mode fs.FileMode) string {
	switch mode {
	case executableMode:
		return "executable file"
	case linkMode:
		return "symbolic link"
	case submoduleMode:
		return "submodule"
	default:
		return "file"
	}
}

// Summary says what the lines do not: that the file is new, deleted, renamed or binary, or has another mode.
// It is empty for an ordinary edit.
func (f *File) Summary() string { return strings.Join(f.facts, ", ") }

// Contains reports whether a line of the diff has the text, in any letter case.
func (f *File) Contains(text string) bool {
	text = lower(text)
	return text != "" && slices.ContainsFunc(f.lines, func(l line) bool { return strings.Contains(lower(l.text), text) })
}

// whyFolded returns the reason that the file starts folded, or "".
func (f *File) whyFolded() string {
	name := path.Base(f.Path)
	switch {
	case len(f.lines) == 0:
		return ""
	case name == "go.sum" || name == "go.work.sum" || name == "npm-shrinkwrap.json" || name == "Package.resolved",
		slices.ContainsFunc([]string{".lock", ".lockfile", "-lock.json", ".lock.json", "-lock.yaml", ".lock.hcl"}, func(end string) bool { return strings.HasSuffix(name, end) }):
		return "Lock file"
	case f.Added+f.Removed > hugeLines || f.size > hugeBytes:
		return "Large diff"
	}
	return ""
}
