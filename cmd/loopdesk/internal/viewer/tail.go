package viewer

import (
	"errors"
	"io"
	"io/fs"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/stream"
	"github.com/loopdesk/loopdesk/engine"
)

// tail is a reader's place in a log.
type tail struct {
	offset int64
	text   strings.Builder
	safe   io.Writer // into text
}

// start tells the reader to drop what it has: the output that follows begins at Offset of the visit's log.
type start struct {
	Visit  int   `json:"visit"`
	Offset int64 `json:"offset"`
}

// send sends what the log has gained. Unless that is the last of it, half a character waits for its rest.
func (t *tail) send(w io.Writer, r run, v *engine.Visit, last bool) error {
	file, size, err := r.open(r.LogPath(v))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	jumps := t.safe == nil || size < t.offset || size-t.offset > window
	if jumps {
		t.offset, t.safe = max(size-window, 0), stream.Safe(&t.text)
	}
	data, err := io.ReadAll(io.NewSectionReader(file, t.offset, size-t.offset))
	if err != nil {
		return err
	}
	if jumps {
		for i := 1; i < utf8.UTFMax && t.offset > 0 && len(data) > 0 && !utf8.RuneStart(data[0]); i++ {
			data, t.offset = data[1:], t.offset+1
		}
		send(w, "start", start{v.Index, t.offset})
	}
	if !last {
		data = wholeRunes(data)
	}
	t.offset += int64(len(data))
	t.text.Reset()
	_, err = t.safe.Write(data)
	if t.text.Len() > 0 {
		send(w, "output", t.text.String())
	}
	return err
}

func wholeRunes(data []byte) []byte {
	for i := max(len(data)-utf8.UTFMax+1, 0); i < len(data); i++ {
		if !utf8.FullRune(data[i:]) {
			return data[:i]
		}
	}
	return data
}
