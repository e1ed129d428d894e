package tasklist

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/loopdesk/loopdesk/engine/internal/document"
)

const byteOrderMark = "\uFEFF"

// edit replaces a range of a list's normalized text.
type edit struct {
	from, to int
	text     string
}

// TickFile marks a task as done, and changes no other byte. It reports whether the file has changed.
// A file that is gone has nothing to tick.
func TickFile(path string, task Task) (bool, error) {
	data, err := load(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	ticked, err := Tick(path, data, task)
	if err != nil || bytes.Equal(ticked, data) {
		return false, err
	}
	err = WriteFile(path, ticked)
	return err == nil, err
}

// WriteFile replaces the content of a list in one step. It follows a link, and keeps the file's mode.
func WriteFile(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return renameio.WriteFile(target, data, 0o644, renameio.WithExistingPermissions())
}

// Tick returns the content of a file with the task marked as done. That is data itself if the task
// is done already, is gone, or has no place for a mark, as in a plain list of lines.
func Tick(name string, data []byte, task Task) ([]byte, error) {
	entries, err := parse(name, data)
	if err != nil {
		return nil, err
	}
	e := find(entries, task)
	if e == nil || e.done || len(e.tick) == 0 {
		return data, nil
	}
	raw, encoder := document.Text(data), encodingOf(data).NewEncoder()
	if same, err := encoder.Bytes([]byte(raw)); err != nil || !bytes.Equal(same, data) {
		return nil, fmt.Errorf("%s has malformed characters, which a tick would change; save the list as UTF-8", name)
	}
	ticked, err := encoder.Bytes([]byte(applyEdits(raw, document.Normalize(data), e.tick)))
	if err != nil {
		return nil, err
	}
	after, err := parse(name, ticked)
	if err != nil || !onlyOneMoreDone(entries, after, e.ID) {
		return nil, fmt.Errorf("%s: line %d: %s is written in a way that cannot be ticked in place; mark it as done yourself", name, e.line, e.ID)
	}
	return ticked, nil
}

// onlyOneMoreDone reports whether the entry with that id has become done, and all others are as they were.
func onlyOneMoreDone(before, after []entry, id string) bool {
	if len(before) != len(after) {
		return false
	}
	for i, e := range before {
		if after[i].Sum != e.Sum || after[i].done != (e.done || e.ID == id) {
			return false
		}
	}
	return true
}

// encodingOf returns the encoding that a file's byte order mark names.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte(byteOrderMark)):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.Nop
}

// applyEdits makes the edits of a normalized text in the raw one, which has other line ends and may have byte order marks.
func applyEdits(raw, normalized string, edits []edit) string {
	at, rawAt := 0, 0
	advance := func(to int) int {
		for ; ; at, rawAt = at+1, rawAt+1 {
			for strings.HasPrefix(raw[rawAt:], byteOrderMark) && !strings.HasPrefix(normalized[at:], byteOrderMark) {
				rawAt += len(byteOrderMark)
			}
			if at >= to {
				return rawAt
			}
			if strings.HasPrefix(raw[rawAt:], "\r\n") {
				rawAt++
			}
		}
	}
	lineEnd := cmp.Or(regexp.MustCompile(`\r\n?|\n`).FindString(raw), "\n")
	var out strings.Builder
	copied := 0
	for _, e := range edits {
		out.WriteString(raw[copied:advance(e.from)])
		out.WriteString(strings.ReplaceAll(e.text, "\n", lineEnd))
		copied = advance(e.to)
	}
	return out.String() + raw[copied:]
}
