package editor

import (
	"errors"
	"io/fs"
)

// Disk is a snapshot of a buffer's file on disk.
type Disk struct {
	expected, found fileState
	text            string
	err             error
	written         bool // whether a save has just written the file
	step            int  // the undo step whose text was written
}

// Gone reports whether the file did not exist.
func (d Disk) Gone() bool { return errors.Is(d.err, fs.ErrNotExist) }

// Probe returns a function that reads the buffer's file. That function may be called from any goroutine.
func (b *Buffer) Probe() func() Disk {
	known := b.file
	return func() Disk { return readDisk(known.path, known) }
}

func readDisk(path string, expected fileState) Disk {
	found, text, err := readFile(path)
	return Disk{expected: expected, found: found, text: text, err: err}
}

// Current reports whether d is still valid, which it is until the buffer is saved or reloaded after the call to Probe.
func (b *Buffer) Current(d Disk) bool { return d.expected == b.file }

// Behind reports whether the file in d is missing, or differs from what the buffer last read or saved.
func (b *Buffer) Behind(d Disk) bool { return b.file.path != "" && d.found != b.file }

// ChangedOnDisk is like Behind, but reads the file now.
func (b *Buffer) ChangedOnDisk() bool { return b.Behind(b.Probe()()) }

// Take replaces the text with that of d and marks the buffer as saved. The change can be undone.
func (b *Buffer) Take(d Disk) error {
	if d.err == nil {
		b.SetText(d.text)
		b.file, b.savedStep = d.found, b.currentStep()
	}
	return d.err
}

// Reload is like Take, but reads the file now.
func (b *Buffer) Reload() error { return b.Take(b.Probe()()) }
