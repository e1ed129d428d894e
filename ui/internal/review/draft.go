package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/renameio/v2"

	"github.com/loopdesk/loopdesk/engine"
)

// Draft is what a person has written and marked at a gate, and not yet sent.
type Draft struct {
	Visit    int               `json:"visit"` // Visit is the index of the gate's visit at which it was last changed.
	Note     string            `json:"note,omitempty"`
	Comments []DraftComment    `json:"comments,omitempty"`
	Values   map[string]string `json:"values,omitempty"`
	// Viewed holds a key for each version of a file that was marked, so that a file that changes again has no mark.
	Viewed map[string]bool `json:"viewed,omitempty"`
}

// DraftComment is a comment, with what was on the screen when it was written.
type DraftComment struct {
	engine.Comment
	Baseline engine.Baseline `json:"baseline,omitzero"`
	OldPath  string          `json:"oldPath,omitempty"` // OldPath is the file's name in the baseline.
	Version  string          `json:"version,omitempty"` // Version is the document's hash, or the ID of the file's diff.
}

// HasWords reports whether the draft has a note, a comment or a value.
func (d Draft) HasWords() bool {
	comments, _ := d.toSend()
	return len(comments) > 0 || strings.TrimSpace(d.Note+strings.Join(slices.Collect(maps.Values(d.Values)), "")) != ""
}

// WithoutSent returns the draft without the words that a decision has already carried.
func (d Draft) WithoutSent(note string, comments []engine.Comment) Draft {
	if strings.TrimSpace(d.Note) == strings.TrimSpace(note) {
		d.Note = ""
	}
	d.Comments = slices.DeleteFunc(slices.Clone(d.Comments), func(c DraftComment) bool {
		return slices.ContainsFunc(comments, func(sent engine.Comment) bool {
			return (sent.Path == c.Path || sent.Path == c.OldPath) && strings.HasSuffix(strings.TrimSpace(sent.Text), strings.TrimSpace(c.Text))
		})
	})
	return d
}

// toSend returns the comments for a decision, and the baseline of those on removed lines. A decision has one such
// baseline, so a comment on the lines of another goes on the whole file and names them in its text.
func (d Draft) toSend() (comments []engine.Comment, baseTree string) {
	for _, c := range d.Comments {
		c.Text = strings.TrimSpace(c.Text)
		if c.Text == "" {
			continue
		}
		if c.Removed {
			baseTree = cmp.Or(baseTree, c.Baseline.Tree)
		}
		if c.Removed && c.Baseline.Tree != baseTree {
			c.Comment = engine.Comment{Path: c.Path, Text: fmt.Sprintf("On %s, since %s: %s", placeName(c.Comment), c.Baseline.Name, c.Text)}
		} else if c.Removed {
			c.Path = cmp.Or(c.OldPath, c.Path)
		}
		comments = append(comments, c.Comment)
	}
	return comments, baseTree
}

// DraftFile keeps one gate's draft in a run's folder. Its methods may be called from any goroutine.
type DraftFile struct {
	path    string
	writing sync.Mutex
	pending atomic.Pointer[Draft] // Only the latest draft is written, so that a slow write cannot bring back an earlier one.
}

// NewDraftFile returns the file for the drafts of a gate.
func NewDraftFile(runDir, gate string) *DraftFile {
	return &DraftFile{path: filepath.Join(runDir, "edits", "review-"+url.PathEscape(gate)+".json")}
}

// Path returns where the draft is kept.
func (f *DraftFile) Path() string { return f.path }

// Read returns the draft, which is empty if there is none.
func (f *DraftFile) Read() (Draft, error) {
	var draft Draft
	data, err := os.ReadFile(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return draft, nil
	} else if err == nil {
		err = json.Unmarshal(data, &draft)
	}
	return draft, err
}

// SetAside renames a file that cannot be read, so that a new draft does not replace it, and returns its new path.
func (f *DraftFile) SetAside() (string, error) {
	aside := fmt.Sprintf("%s.%d.damaged", f.path, time.Now().Unix())
	return aside, os.Rename(f.path, aside)
}

// Set gives the draft that the next Flush writes. It does not wait for the disk.
func (f *DraftFile) Set(d Draft) {
	d.Comments, d.Values, d.Viewed = slices.Clone(d.Comments), maps.Clone(d.Values), maps.Clone(d.Viewed)
	f.pending.Store(&d)
}

// Flush writes the draft that was set last, unless it is written already.
func (f *DraftFile) Flush() error {
	f.writing.Lock()
	defer f.writing.Unlock()
	draft := f.pending.Swap(nil)
	if draft == nil {
		return nil
	}
	data, err := json.MarshalIndent(draft, "", "  ")
	if err != nil {
		return err
	}
	// The run's folder is not made again if it has been deleted.
	if err := os.Mkdir(filepath.Dir(f.path), 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return renameio.WriteFile(f.path, data, 0o600)
}
