package editor

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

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

// Language returns the language of the text.
func (b *Buffer) Language() Language { return b.syntax.language }

// Prose reports whether the file is Markdown or a text file, as prompts and documents are.
func (b *Buffer) Prose() bool {
	return b.syntax.language == Markdown || strings.EqualFold(filepath.Ext(b.Path()), ".txt")
}
