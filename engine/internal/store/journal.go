package store

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// Journal reads a run's records in order and appends to them. It is for one goroutine.
type Journal struct {
	path   string
	file   *os.File
	offset int64 // the end of the last whole record that was read or written
	seq    int
}

// OpenJournal opens the journal. flag is os.O_RDONLY or os.O_RDWR.
func (f Folder) OpenJournal(flag int) (*Journal, error) {
	file, err := os.OpenFile(f.JournalPath(), flag, 0)
	if err != nil {
		return nil, err
	}
	return &Journal{path: f.JournalPath(), file: file}, nil
}

// Close releases the file.
func (j *Journal) Close() error { return j.file.Close() }

// Offset returns how many bytes have been read or written.
func (j *Journal) Offset() int64 { return j.offset }

// Skip goes on from where another Journal on the same file stopped.
func (j *Journal) Skip(offset int64, seq int) { j.offset, j.seq = offset, seq }

// Behind reports whether the file holds anything that has not been read.
func (j *Journal) Behind() bool {
	size, err := j.size()
	return err != nil || size != j.offset
}

func (j *Journal) size() (int64, error) { return j.file.Seek(0, io.SeekEnd) }

// Read passes each record that has not been read yet to apply. A last line
// that is torn, or still being written, is left alone.
func (j *Journal) Read(apply func(machine.Record) error) error {
	size, err := j.size()
	if err != nil || size == j.offset {
		return err
	}
	if size < j.offset {
		return fmt.Errorf("%s got shorter while it was open; open the run again", j.path)
	}
	in := bufio.NewReaderSize(io.NewSectionReader(j.file, j.offset, size-j.offset), int(min(size-j.offset, 64<<10)))
	for {
		text, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		// A power cut can leave blocks of the last write unwritten, and those read as zeros.
		if j.offset+int64(len(text)) == size && bytes.IndexByte(text, 0) >= 0 && bytes.Count(text, []byte(`"seq":`)) <= 1 {
			return nil
		}
		if err := j.applyLine(text, apply); err != nil {
			return err
		}
	}
}

func (j *Journal) applyLine(text []byte, apply func(machine.Record) error) error {
	r, err := decode(text)
	switch {
	case errors.As(err, new(tooNewError)):
		return fmt.Errorf("%s:%d: %w; use a newer loopdesk", j.path, j.seq+1, err)
	case err != nil:
	case r.Seq != j.seq+1:
		err = fmt.Errorf("it is record %d where record %d should be", r.Seq, j.seq+1)
	default:
		err = apply(r)
	}
	if err != nil {
		return fmt.Errorf("%s:%d: the journal is damaged: %w. Nothing was changed; put the file back from a backup, or start a new run",
			j.path, j.seq+1, err)
	}
	j.offset += int64(len(text))
	j.seq++
	return nil
}

// WriteJournal makes those records the journal of a new run, all or none.
func (f Folder) WriteJournal(records []machine.Record) error {
	var all []byte
	for i, r := range records {
		text, err := encode(r, i+1)
		if err != nil {
			return err
		}
		all = append(all, text...)
	}
	return errors.Join(f.Replace(journalName, all), syncDir(string(f)))
}

// Append writes the next record and syncs it. The caller holds the move lock
// and has read to the end, so whatever lies past the last record is torn.
func (j *Journal) Append(r machine.Record) error {
	text, err := encode(r, j.seq+1)
	if err != nil {
		return err
	}
	if j.Behind() {
		err = j.file.Truncate(j.offset)
	}
	if err == nil {
		_, err = j.file.WriteAt(text, j.offset)
	}
	if err == nil {
		err = j.file.Sync()
	}
	if err != nil {
		return errors.Join(fmt.Errorf("the move was not recorded: %w", err), j.file.Truncate(j.offset))
	}
	j.offset += int64(len(text))
	j.seq++
	return nil
}

// CopyTo writes the records that have been read into another file, even if this one was deleted.
func (j *Journal) CopyTo(path string) error {
	file, err := Open(path, os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, io.NewSectionReader(j.file, 0, j.offset))
	return errors.Join(err, file.Sync(), file.Close())
}

// HasRecord reports whether the folder's journal has a whole first line. A run without one never started.
func (f Folder) HasRecord() bool {
	file, err := os.Open(f.JournalPath())
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist) // Whoever reads the journal reports the error.
	}
	defer func() { _ = file.Close() }()
	_, err = bufio.NewReader(file).ReadBytes('\n')
	return !errors.Is(err, io.EOF)
}
