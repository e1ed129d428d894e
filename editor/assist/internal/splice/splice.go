// Package splice sets, adds and removes values in YAML or JSON text, and changes no other byte. What it writes follows
// the style of the text around it. It reads the text again after each step, and refuses a step that has changed
// any other value, as one inside an anchor can.
package splice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
)

var errUnsafe = errors.New("the text here is laid out in a way that this edit would damage: make the change in the text")

// Path is the keys that lead to a value. An item of a list has its index for a key.
type Path []string

// To returns the path of a value further down.
func (p Path) To(keys ...string) Path { return slices.Concat(p, keys) }

// Parent returns the path of the list or map that holds the value.
func (p Path) Parent() Path { return p[:len(p)-1] }

func (p Path) last() string   { return p[len(p)-1] }
func (p Path) String() string { return strings.Join(p, ".") }

// Edit puts Text in place of a range of bytes.
type Edit struct {
	Start, End int
	Text       string
}

// File is a text that is being edited. After a step has failed, further steps do nothing, and Err says why.
type File struct {
	Text  string // its lines end in line feeds
	Root  *outline.Value
	Edits []Edit // those that lead from the first text to Text, in order
	Err   error

	json bool
}

// New begins to edit a text, of which root is the outline.
func New(text string, root *outline.Value, json bool) *File {
	return &File{Text: text, Root: root, json: json}
}

// Fail records why the edit is refused, unless there is a reason already.
func (f *File) Fail(format string, args ...any) {
	if f.Err == nil {
		f.Err = fmt.Errorf(format, args...)
	}
}

// Get returns the value at a path, or nil.
func (f *File) Get(path Path) *outline.Value {
	v := f.Root
	for _, key := range path {
		if v == nil || v.Kind != outline.List {
			v = v.Get(key)
		} else if i := indexOf(v, key); i >= 0 {
			v = v.Items[i]
		} else {
			return nil
		}
	}
	return v
}

// String returns the meaning of the scalar at a path.
func (f *File) String(path Path) string { return f.Get(path).Decode(f.Text) }

// indexOf returns the index of the member that is written with that key, or -1.
func indexOf(in *outline.Value, key string) int {
	if in == nil {
		return -1
	}
	if i, err := strconv.Atoi(key); err == nil && in.Kind == outline.List && i < len(in.Members) {
		return i
	}
	return slices.IndexFunc(in.Members, func(m outline.Member) bool { return m.Key != nil && m.Key.Text == key })
}

// Begin writes the first text of a file that has nothing but comments.
func (f *File) Begin(text string) {
	if f.Text != "" && !strings.HasSuffix(f.Text, "\n") {
		text = "\n" + text
	}
	f.apply([]Edit{{len(f.Text), len(f.Text), text}})
}

// Rewrite makes edits that do not overlap, and checks nothing. It is for mending text that cannot be read yet, and for
// changes inside a scalar.
func (f *File) Rewrite(edits []Edit) {
	if f.Err == nil {
		f.apply(edits)
	}
}

// step makes edits that do not overlap, and checks that they have changed only the values at those paths.
func (f *File) step(edits []Edit, paths ...Path) {
	if f.Err != nil {
		return
	}
	before := f.Root
	f.apply(edits)
	c := newComparison(paths)
	c.equal(before, f.Root, nil)
	switch {
	case c.changed == nil:
	case c.throughAlias:
		f.Fail("that would also change %s, which shares this text through a YAML anchor: make the change in the text", c.changed)
	default:
		f.Err = errUnsafe
	}
}

// try is like step, but if the step fails it leaves the file as it was, and reports false.
func (f *File) try(edits []Edit, path Path) bool {
	trial := f.copy()
	trial.step(edits, path)
	if trial.Err == nil {
		*f = trial
	}
	return trial.Err == nil
}

func (f *File) copy() File {
	c := *f
	c.Edits = slices.Clone(f.Edits)
	return c
}

func (f *File) apply(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Start - b.Start })
	var text strings.Builder
	from := 0
	for _, e := range edits {
		if e.Start < from {
			f.Err = errUnsafe
			return
		}
		text.WriteString(f.Text[from:e.Start])
		text.WriteString(e.Text)
		from = e.End
	}
	for _, e := range slices.Backward(edits) {
		f.record(e)
	}
	f.Text = text.String() + f.Text[from:]
	f.Root = outline.Read(f.Text)
}

// record adds an edit of the present text to f.Edits, which refer to the first text. It joins the edit with those that
// it touches.
func (f *File) record(e Edit) {
	growth := func(old Edit) int { return len(old.Text) - (old.End - old.Start) }
	first, shift := 0, 0
	for first < len(f.Edits) && f.Edits[first].Start+shift+len(f.Edits[first].Text) < e.Start {
		shift += growth(f.Edits[first])
		first++
	}
	joined, last := Edit{e.Start - shift, e.End - shift, e.Text}, first
	for ; last < len(f.Edits) && f.Edits[last].Start+shift <= e.End; last++ {
		old := f.Edits[last]
		start := old.Start + shift
		shift += growth(old)
		if start < e.Start {
			joined.Start, joined.Text = old.Start, old.Text[:e.Start-start]+joined.Text
		}
		joined.End = max(old.End, e.End-shift)
		if e.End < start+len(old.Text) {
			joined.Text += old.Text[e.End-start:]
		}
	}
	f.Edits = slices.Replace(f.Edits, first, last, joined)
}

// ReplaceText makes edits within scalars and comments, without checking which values they change.
func (f *File) ReplaceText(edits []Edit) {
	if f.Err == nil {
		f.apply(edits)
	}
}
