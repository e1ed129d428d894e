package viewer

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// logPart is a stretch of a visit's log, with no escape sequences but colours.
type logPart struct {
	Offset int64  `json:"offset"` // where it begins, which is later than was asked for if the reader is far behind
	Next   int64  `json:"next"`   // where to go on
	Text   string `json:"text"`
	Done   bool   `json:"done"` // nothing will follow
}

func readOutput(req *http.Request, r run, v *engine.Visit) (logPart, error) {
	from, _ := strconv.ParseInt(req.URL.Query().Get("from"), 10, 64) // Without a number, it starts at zero.
	return r.readLog(v, from, r.isOver(v))
}

// readLog reads a log from a byte to its end, but no more than its last window.
// Unless that is the last of it, half a character or escape sequence is left for the next read.
func (r run) readLog(v *engine.Visit, from int64, last bool) (logPart, error) {
	part := logPart{Done: last}
	file, size, err := r.open(r.LogPath(v))
	if errors.Is(err, fs.ErrNotExist) {
		return part, nil
	} else if err != nil {
		return part, err
	}
	defer func() { _ = file.Close() }()
	part.Offset = max(size-window, 0)
	jumps := from < part.Offset || from > size
	if !jumps {
		part.Offset = from
	}
	data, err := io.ReadAll(io.NewSectionReader(file, part.Offset, size-part.Offset))
	for i := 1; jumps && i < utf8.UTFMax && len(data) > 0 && !utf8.RuneStart(data[0]); i++ {
		data, part.Offset = data[1:], part.Offset+1
	}
	if !last {
		data = wholeEscapes(wholeRunes(data))
	}
	part.Next, part.Text = part.Offset+int64(len(data)), safeText(string(data))
	return part, err
}

func safeText(raw string) string {
	var text strings.Builder
	_, _ = io.WriteString(stream.Safe(&text), raw) // A Builder never fails.
	return text.String()
}

func wholeRunes(data []byte) []byte {
	for i := max(len(data)-utf8.UTFMax+1, 0); i < len(data); i++ {
		if !utf8.FullRune(data[i:]) {
			return data[:i]
		}
	}
	return data
}

// wholeEscapes cuts off an escape sequence that has not ended, which is one that would swallow the next character.
func wholeEscapes(data []byte) []byte {
	const probe = "!" // It ends no kind of sequence.
	i := bytes.LastIndexByte(data, '\x1b')
	if i < 0 || strings.HasSuffix(safeText(string(data[i:])+probe), probe) {
		return data
	}
	return data[:i]
}
