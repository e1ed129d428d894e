package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Reader reads a transcript as rows. It remembers only where each row's lines are. It is for one goroutine at a time.
type Reader struct {
	path  string
	ended bool // the visit is over, so no row is still running
	file  *os.File
	size  int64 // the number of bytes that are indexed

	lines   []line
	rows    []int32        // for each row, the index of its latest line
	byID    map[uint64]int // the rows of the latest attempt, by the hash of their ID
	seed    maphash.Seed
	attempt int    // the row at which the latest attempt begins
	usage   []byte // the latest usage entry of that attempt
}

// line is the place of an entry in the file.
type line struct {
	offset   int64
	length   int32
	previous int32 // the index of the row's line before this one, or -1
}

// NewReader returns a reader of the file at path, which has no rows until Refresh. ended says that the visit is over.
func NewReader(path string, ended bool) *Reader {
	return &Reader{path: path, ended: ended, byID: map[uint64]int{}, seed: maphash.MakeSeed()}
}

// Refresh reads the whole lines that are new, and reports whether there were any. A missing file is an empty one.
func (r *Reader) Refresh() (changed bool, err error) {
	if r.file == nil {
		file, err := os.Open(r.path)
		if errors.Is(err, fs.ErrNotExist) {
			return false, nil
		} else if err != nil {
			return false, err
		}
		r.file = file
	}
	lines := bufio.NewReaderSize(io.NewSectionReader(r.file, r.size, math.MaxInt64-r.size), 64<<10)
	for {
		start, err := lines.ReadSlice('\n')
		e, valid := decodeHead(start)
		length, end := len(start), start
		for errors.Is(err, bufio.ErrBufferFull) {
			end, err = lines.ReadSlice('\n')
			length += len(end)
		}
		if errors.Is(err, io.EOF) {
			return changed, nil
		} else if err != nil {
			return changed, err
		}
		if torn := len(end) > 1 && end[len(end)-2] != '}'; valid && !torn && e.Kind == Usage {
			r.usage = append(r.usage[:0], end...)
		} else if valid && !torn {
			r.index(e, length)
		}
		r.size, changed = r.size+int64(length), true
	}
}

// decodeHead returns the ID and the kind of an entry, and leaves its long fields unread.
func decodeHead(start []byte) (e Entry, valid bool) {
	id, rest := leadingField(bytes.TrimPrefix(start, []byte("{")), `"id":"`)
	kind, rest := leadingField(rest, `"kind":"`)
	_, rest = leadingField(rest, `"parent":"`)
	if bytes.HasPrefix(rest, []byte(`"at":`)) {
		return Entry{ID: id, Kind: Kind(kind)}, true
	}
	if head, _, found := bytes.Cut(start, []byte(`,"at":`)); found {
		start = append(slices.Clip(head), '}')
	}
	var decoded Entry
	valid = json.Unmarshal(start, &decoded) == nil
	return decoded, valid
}

// leadingField cuts a string field without escapes from the front of an object's fields.
// Opening a long transcript takes several times longer if every line goes through encoding/json.
func leadingField(fields []byte, opening string) (value string, rest []byte) {
	after, opens := bytes.CutPrefix(fields, []byte(opening))
	if !opens {
		return "", fields
	}
	text, after, closes := bytes.Cut(after, []byte(`",`))
	if !closes || bytes.ContainsAny(text, `\"`) {
		return "", fields
	}
	return string(text), after
}

// index notes the entry that begins at r.size.
func (r *Reader) index(e Entry, length int) {
	if e.Kind == Attempt {
		r.attempt, r.usage = len(r.rows), r.usage[:0]
		clear(r.byID)
	}
	key := maphash.String(r.seed, e.ID)
	row, known := r.byID[key]
	if !known {
		if e.Kind == "" { // It updates a row whose first line was lost.
			return
		}
		row, r.rows = len(r.rows), append(r.rows, -1)
		if e.ID != "" {
			r.byID[key] = row
		}
	}
	r.lines = append(r.lines, line{offset: r.size, length: int32(length), previous: r.rows[row]})
	r.rows[row] = int32(len(r.lines) - 1)
}

// Len returns the number of rows.
func (r *Reader) Len() int { return len(r.rows) }

// Usage returns what the latest attempt has spent so far.
func (r *Reader) Usage() machine.Usage {
	var e Entry
	_ = json.Unmarshal(r.usage, &e) // Before the first report, nothing is spent.
	return e.Usage
}

// Row reads row i from the file, with its updates merged.
func (r *Reader) Row(i int) (Entry, error) {
	if i < 0 || i >= len(r.rows) {
		return Entry{}, fmt.Errorf("%s has no row %d", r.path, i)
	}
	var lines []line
	for at := r.rows[i]; at >= 0; at = r.lines[at].previous {
		lines = append(lines, r.lines[at])
	}
	var row Entry
	var text, output strings.Builder
	for _, l := range slices.Backward(lines) {
		data := make([]byte, l.length)
		if _, err := r.file.ReadAt(data, l.offset); err != nil {
			return Entry{}, fmt.Errorf("read %s: %w", r.path, err)
		}
		var e Entry
		if json.Unmarshal(data, &e) != nil {
			continue // A kill tore this line just after a brace.
		}
		row.replaceFields(e)
		addBounded(&text, e.Text)
		addBounded(&output, e.Output)
	}
	row.Text, row.Output = bounded(text.String()), bounded(output.String())
	if row.Kind == "" {
		row.Kind, row.Text = Notice, "An entry was cut short here."
	}
	if row.State == Running && (r.ended || i < r.attempt) {
		row.State = Stopped
	}
	return row, nil
}

func addBounded(to *strings.Builder, text string) {
	if to.Len() <= maxField {
		to.WriteString(text)
	}
}

// replaceFields takes the fields that an update sets, other than Text and Output. A row keeps its first time.
func (e *Entry) replaceFields(update Entry) {
	e.At, e.Ended = cmp.Or(e.At, update.At), cmp.Or(update.Ended, e.Ended)
	e.ID, e.Kind, e.Parent = cmp.Or(update.ID, e.ID), cmp.Or(update.Kind, e.Kind), cmp.Or(update.Parent, e.Parent)
	e.State, e.Tool, e.Summary = cmp.Or(update.State, e.State), cmp.Or(update.Tool, e.Tool), cmp.Or(update.Summary, e.Summary)
	e.Input, e.Diff = cmp.Or(update.Input, e.Input), cmp.Or(update.Diff, e.Diff)
}

// Close releases the file.
func (r *Reader) Close() {
	if r.file != nil {
		_ = r.file.Close() // Nothing was written.
		r.file = nil
	}
}
