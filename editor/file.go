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

// fileState describes a buffer's file as it was last read or saved: its path, byte order mark and checksum.
type fileState struct {
	path, bom string
	sum       [sha256.Size]byte
}

// codec returns the file's encoding. UTF-8 is not decoded, so that invalid bytes are saved as they were read.
func (f fileState) codec() encoding.Encoding {
	switch f.bom {
	case "\xff\xfe":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case "\xfe\xff":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return encoding.Nop
}

func readFile(path string) (fileState, string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return fileState{}, "", err
	}
	if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return fileState{}, "", fmt.Errorf("%s: only regular files of up to 8 MiB can be edited here: use another editor", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return fileState{}, "", err
	}
	f := fileState{path: path, sum: sha256.Sum256(data)}
	for _, bom := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		if bytes.HasPrefix(data, []byte(bom)) {
			f.bom = bom
		}
	}
	body := string(data[len(f.bom):])
	text, decodeErr := f.codec().NewDecoder().String(body)
	if again, err := f.codec().NewEncoder().String(text); decodeErr != nil || err != nil || again != body {
		return fileState{}, "", fmt.Errorf("%s: the file is not valid UTF-16, and saving would lose bytes: convert it to UTF-8", path)
	}
	return f, text, nil
}

// Open reads a file of up to 8 MiB. If the file does not exist, the error wraps fs.ErrNotExist.
func Open(path string) (*Buffer, error) {
	f, text, err := readFile(path)
	if err != nil {
		return nil, err
	}
	b := New(text, LanguageOf(path))
	b.file = f
	return b, nil
}

// Path returns the path of the buffer's file, or "" if it has none.
func (b *Buffer) Path() string { return b.file.path }

// Prose reports whether the file is Markdown or a text file, as prompts and documents are.
func (b *Buffer) Prose() bool {
	return b.syntax.language == Markdown || strings.EqualFold(filepath.Ext(b.Path()), ".txt")
}

// Save replaces the file atomically. It preserves the file's encoding and mode, and follows symbolic links. It does
// not check ChangedOnDisk. If it fails, neither the file nor the buffer is changed.
func (b *Buffer) Save() error { return b.SaveAs(b.file.path) }

// SaveAs saves to path, which becomes the buffer's file.
func (b *Buffer) SaveAs(path string) error {
	body, err := b.file.codec().NewEncoder().String(b.Text())
	data := []byte(b.file.bom + body)
	if err == nil {
		err = writeFile(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save %s: %w; your text is still in the editor: fix the cause and save again", path, err)
	}
	b.file.path, b.file.sum = path, sha256.Sum256(data)
	b.savedStep, b.typing = b.currentStep(), false
	return nil
}

func writeFile(path string, data []byte) error {
	target, err := filepath.EvalSymlinks(path)
	if errors.Is(err, fs.ErrNotExist) {
		if _, err := os.Readlink(path); err == nil {
			return errors.New("it is a symbolic link to a file that does not exist")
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
