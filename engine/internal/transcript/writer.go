package transcript

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	maxField = 1 << 20 // the most bytes that are kept of one field
	cutMark  = "\n… (cut here; the visit's .raw file has the rest)\n"
)

// Writer appends entries to a transcript's file, one JSON object a line. It is safe for several goroutines.
type Writer struct {
	mu      sync.Mutex
	file    *os.File
	running []string // the IDs of the rows that are running
	err     error    // the first failure to write
}

// Create opens the transcript at path, and keeps what earlier attempts wrote there.
func Create(path string) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	if err := endLastLine(file); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Writer{file: file}, nil
}

// endLastLine ends a line that a kill left torn, so that the next entry is not joined to it.
func endLastLine(file *os.File) error {
	info, err := file.Stat()
	if err != nil || info.Size() == 0 {
		return err
	}
	var last [1]byte
	if _, err := file.ReadAt(last[:], info.Size()-1); err != nil || last[0] == '\n' {
		return err
	}
	_, err = file.WriteString("\n")
	return err
}

// Put appends an entry. It fills in At, and Ended if the state is a final one. Close reports a failure to write.
func (w *Writer) Put(e Entry) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if e.Kind == Attempt {
		w.stopRunning()
	}
	if e.ID != "" && e.State != "" {
		w.running = slices.DeleteFunc(w.running, func(id string) bool { return id == e.ID })
		if e.State == Running {
			w.running = append(w.running, e.ID)
		}
	}
	w.write(e)
}

func (w *Writer) write(e Entry) {
	if w.err != nil {
		return
	}
	now := time.Now()
	e.At = cmp.Or(e.At, now)
	if e.State != "" && e.State != Running {
		e.Ended = cmp.Or(e.Ended, now)
	}
	for _, field := range []*string{&e.Text, &e.Summary, &e.Input, &e.Output, &e.Diff} {
		*field = bounded(*field)
	}
	lines := json.NewEncoder(w.file)
	lines.SetEscapeHTML(false)
	w.err = lines.Encode(e)
}

func (w *Writer) stopRunning() {
	for _, id := range w.running {
		w.write(Entry{ID: id, State: Stopped})
	}
	w.running = nil
}

// Close marks the rows that are still running as stopped, and closes the file.
func (w *Writer) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopRunning()
	return errors.Join(w.err, w.file.Close())
}

func bounded(text string) string {
	if len(text) <= maxField {
		return text
	}
	return strings.ToValidUTF8(text[:maxField-len(cutMark)], "") + cutMark
}
