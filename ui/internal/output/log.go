package output

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"
)

const (
	blockSize = 16 << 10
	maxBlocks = 32
	// cutSearchBytes is how far into a block to look for a good place to cut a long line.
	cutSearchBytes = 512
	// redrawBlocks limits how much is read to fill the screen. When a progress bar keeps rewriting one line, one of its
	// states is shown for every this many blocks.
	redrawBlocks = 16
)

// log reads a file in pieces. A piece is a whole line or, if the line is long, a part of it, so that a long line is
// never read at once. The cuts between pieces depend only on nearby bytes, so reading forward and backward finds the
// same ones.
type log struct {
	file   io.ReaderAt
	size   int64
	blocks map[int64][]byte
	err    error // the latest failure to read
}

func newLog(file io.ReaderAt, size int64) *log {
	return &log{file: file, size: size, blocks: map[int64][]byte{}}
}

func openLog(path string) (*os.File, fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, nil, errors.New(path + " is not a regular file")
	}
	file, err := os.Open(path)
	return file, info, err
}

// withLog opens the file and calls use with it. If the file does not exist yet, it returns nil without calling use.
func withLog(path string, use func(*log)) error {
	file, info, err := openLog(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	l := newLog(file, info.Size())
	use(l)
	return l.err
}

func (l *log) block(n int64) []byte {
	if data, ok := l.blocks[n]; ok {
		return data
	}
	if len(l.blocks) >= maxBlocks {
		clear(l.blocks)
	}
	// If the file has just shrunk, the rest of the block stays zero, and zero bytes are not displayed.
	data := make([]byte, min(blockSize, max(l.size-n*blockSize, 0)))
	if _, err := l.file.ReadAt(data, n*blockSize); err != nil && !errors.Is(err, io.EOF) {
		l.err = err
	}
	l.blocks[n] = data
	return data
}

func (l *log) read(start, end int64) string {
	var data strings.Builder
	for n := start / blockSize; n*blockSize < end; n++ {
		data.Write(l.block(n)[max(start-n*blockSize, 0):min(end-n*blockSize, blockSize)])
	}
	return data.String()
}

// cut returns the offset near the start of block n at which a long line is cut, or 0 if there is no cut.
func (l *log) cut(n int64) int64 {
	data := l.block(n)
	if n == 0 || len(data) <= cutSearchBytes || bytes.IndexByte(data[:cutSearchBytes+1], '\n') >= 0 || bytes.IndexByte(l.block(n-1), '\n') >= 0 {
		return 0
	}
	at := bytes.IndexByte(data[:cutSearchBytes], '\r') + 1
	if at == 0 {
		at = max(bytes.IndexByte(data[:cutSearchBytes], escape), 0)
	}
	before := l.block(n - 1)[blockSize-cutSearchBytes:]
	if i := bytes.LastIndexByte(before, escape); i >= 0 {
		// Do not cut an escape sequence that begins in the previous block.
		if length, _, _ := parseEscape(string(before[i:]) + string(data[:cutSearchBytes])); i+length < 2*cutSearchBytes {
			at = max(at, i+length-cutSearchBytes)
		}
	}
	for limit := at + utf8.UTFMax; at < min(limit, cutSearchBytes) && !utf8.RuneStart(data[at]); {
		at++
	}
	return n*blockSize + int64(at)
}

// pieceEnd returns the end of the piece that begins at start.
func (l *log) pieceEnd(start int64) int64 {
	for n := start / blockSize; n*blockSize < l.size; n++ {
		if cut := l.cut(n); cut > start {
			return cut
		}
		from := max(start-n*blockSize, 0)
		if i := bytes.IndexByte(l.block(n)[from:], '\n'); i >= 0 {
			return n*blockSize + from + int64(i) + 1
		}
	}
	return l.size
}

// pieceStart returns the start of the piece that ends at end.
func (l *log) pieceStart(end int64) int64 {
	for n := (end - 1) / blockSize; n >= 0; n-- {
		if i := bytes.LastIndexByte(l.block(n)[:min(end-1-n*blockSize, blockSize)], '\n'); i >= 0 {
			return n*blockSize + int64(i) + 1
		}
		if cut := l.cut(n); cut > 0 && cut < end {
			return cut
		}
	}
	return 0
}

// overwritten reports whether the piece that ends at end is overwritten by the next one.
func (l *log) overwritten(end int64) bool {
	return end < l.size && (end/blockSize)%redrawBlocks != 0 && l.read(end-1, end) == "\r"
}
