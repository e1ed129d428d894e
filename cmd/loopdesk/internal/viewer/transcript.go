package viewer

import (
	"errors"
	"io/fs"
	"net/http"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
)

const (
	transcriptRows = 200      // how many rows are sent, unless the request says where to begin
	longestField   = 32 << 10 // the most bytes that are sent of one field of a row
)

// transcript is the end of a visit's conversation.
type transcript struct {
	From  int                      `json:"from"` // how many rows come before these
	Rows  []engine.TranscriptEntry `json:"rows"`
	Usage engine.Usage             `json:"usage"` // of the latest call, so far
	Done  bool                     `json:"done"`  // it will not change again
}

func readTranscript(req *http.Request, r run, v *engine.Visit) (transcript, error) {
	t := transcript{Rows: []engine.TranscriptEntry{}, Done: r.isOver(v)}
	// The engine would follow a link, so the file is first opened in the way that follows none out of the run.
	file, _, err := r.open(strings.TrimSuffix(r.LogPath(v), ".log") + ".transcript")
	if errors.Is(err, fs.ErrNotExist) {
		return t, nil
	} else if err != nil {
		return t, err
	}
	_ = file.Close() // Nothing was written.

	rows := r.Transcript(v)
	defer rows.Close()
	if _, err := rows.Refresh(); err != nil {
		return t, err
	}
	from, err := strconv.Atoi(req.URL.Query().Get("from"))
	if err != nil {
		from = rows.Len() - transcriptRows
	}
	t.From, t.Usage = max(from, 0), rows.Usage()
	for i := t.From; i < rows.Len(); i++ {
		row, err := rows.Row(i)
		if err != nil {
			return t, err
		}
		row.Text, row.Input, row.Output, row.Diff = shorten(row.Text), shorten(row.Input), shorten(row.Output), shorten(row.Diff)
		if row.State == engine.StateRunning && !r.now.Driven {
			row.State = engine.StateStopped
		}
		t.Rows = append(t.Rows, row)
	}
	return t, nil
}

func shorten(field string) string {
	if len(field) > longestField {
		field = string(wholeRunes([]byte(field[:longestField]))) + "\n… cut short"
	}
	return safeText(field)
}
