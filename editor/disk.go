package editor

import (
	"errors"
	"io/fs"
)

// Disk is a buffer's file as it was found at one moment.
type Disk struct {
	known, found file
	text         string
	err          error
}

// Gone reports whether there was no file.
func (d Disk) Gone() bool { return errors.Is(d.err, fs.ErrNotExist) }

// Probe returns a function that reads the buffer's file, on any goroutine.
func (b *Buffer) Probe() func() Disk {
	known := b.file
	return func() Disk {
		found, text, err := read(known.path)
		return Disk{known, found, text, err}
	}
}

// Current reports whether the buffer has been neither saved nor reloaded since the probe that gave d was made.
func (b *Buffer) Current(d Disk) bool { return d.known == b.file }

// Behind reports whether d is gone or differs from what was last read or saved.
func (b *Buffer) Behind(d Disk) bool { return b.file.path != "" && d.found != b.file }

// ChangedOnDisk is Behind for the file as it is now.
func (b *Buffer) ChangedOnDisk() bool { return b.Behind(b.Probe()()) }

// Take makes d the buffer's saved text, as a step that can be undone.
func (b *Buffer) Take(d Disk) error {
	if d.err == nil {
		b.SetText(d.text)
		b.file, b.saved = d.found, b.position()
	}
	return d.err
}

// Reload takes the file as it is now.
func (b *Buffer) Reload() error { return b.Take(b.Probe()()) }
