package editor

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

const maxFileSize = 8 << 20

// file is what saving must know of a buffer's file.
type file struct {
	path, bom string
	sum       [sha256.Size]byte
}

// codec leaves UTF-8 untouched, so that invalid bytes are saved as they were read.
func (f file) codec() encoding.Encoding {
	switch f.bom {
	case "\xff\xfe":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case "\xfe\xff":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

func read(path string) (file, string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return file{}, "", err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return file{}, "", fmt.Errorf("%s: only regular files of up to 8 MiB can be edited here: use another editor", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return file{}, "", err
	}
	f := file{path: path, sum: sha256.Sum256(data)}
	for _, bom := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		if bytes.HasPrefix(data, []byte(bom)) {
			f.bom = bom
		}
	}
	body := string(data[len(f.bom):])
	text, decodeErr := f.codec().NewDecoder().String(body)
	if again, err := f.codec().NewEncoder().String(text); decodeErr != nil || err != nil || again != body {
		return file{}, "", fmt.Errorf("%s: its UTF-16 is broken, and saving would lose bytes: convert it to UTF-8", path)
	}
	return f, text, nil
}

// Open reads a file of up to 8 MiB. For a missing one the error is fs.ErrNotExist.
func Open(path string) (*Buffer, error) {
	f, text, err := read(path)
	if err != nil {
		return nil, err
	}
	b := New(text, LanguageOf(path))
	b.file = f
	return b, nil
}

// Path is the buffer's file, or "" if it has none.
func (b *Buffer) Path() string { return b.file.path }

// Prose reports whether the file is Markdown or a text file, as prompts and documents are.
func (b *Buffer) Prose() bool {
	return b.syntax.language == Markdown || strings.EqualFold(filepath.Ext(b.Path()), ".txt")
}

// Save replaces the file atomically, keeping its encoding, mode and links to it by name.
// It does not ask ChangedOnDisk. After an error, file and buffer are as they were.
func (b *Buffer) Save() error { return b.SaveAs(b.file.path) }

// SaveAs saves to path, which becomes the buffer's file.
func (b *Buffer) SaveAs(path string) error {
	body, err := b.file.codec().NewEncoder().String(b.Text())
	data := []byte(b.file.bom + body)
	if err == nil {
		err = write(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w; your text is still in the editor: mend that and save again", path, err)
	}
	b.file.path, b.file.sum = path, sha256.Sum256(data)
	b.saved, b.typing = b.position(), false
	return nil
}

func write(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Readlink(path); err == nil {
			return errors.New("it is a link to a file that is gone")
		}
		target = path
	} else if err != nil {
		return err
	}
	// A rename would replace a read-only file without complaint.
	if info, err := os.Stat(target); err == nil && info.Mode().Perm()&0o222 == 0 {
		return errors.New("the file is read-only")
	}
	return renameio.WriteFile(target, data, 0o666, renameio.WithTempDir(filepath.Dir(target)))
}
