package viewer

import (
	"io"

	"github.com/loopdesk/loopdesk/engine"
)

// tail is a stream's place in a log.
type tail struct {
	offset  int64
	started bool
}

// start tells the reader to drop what it has: the output that follows begins at Offset of the visit's log.
type start struct {
	Visit  int   `json:"visit"`
	Offset int64 `json:"offset"`
}

// send sends what the log has gained.
func (t *tail) send(w io.Writer, r run, v *engine.Visit, last bool) error {
	part, err := r.readLog(v, t.offset, last)
	if err != nil {
		return err
	}
	if !t.started || part.Offset != t.offset {
		send(w, "start", start{v.Index, part.Offset})
	}
	t.offset, t.started = part.Next, true
	if part.Text != "" {
		send(w, "output", part.Text)
	}
	return nil
}
