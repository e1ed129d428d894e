package observe

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// traceFile appends every event to trace.ndjson, and sums them up in trace.json when its process leaves the run.
type traceFile struct{ folder store.Folder }

func (t traceFile) deliver(_ context.Context, n notice) error {
	file, err := store.Open(t.folder.Path("trace.ndjson"), os.O_APPEND)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(n.Event), file.Close())
}

func (t traceFile) finish(context.Context) error {
	data, err := os.ReadFile(t.folder.Path("trace.ndjson"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	trace := struct {
		ID           string  `json:"id"`
		Name         string  `json:"name"`
		End          *Event  `json:"end"`
		Observations []Event `json:"observations"`
	}{Observations: []Event{}}
	for line := range bytes.Lines(data) {
		var e Event
		if json.Unmarshal(line, &e) != nil {
			continue // torn by a crash
		}
		trace.ID, trace.Name = e.RunID, e.LoopName
		switch e.Event {
		case "run_start":
			trace.End = nil
		case "run_end":
			trace.End = &e
		case "node_start", "node_error":
		default:
			trace.Observations = append(trace.Observations, e)
		}
	}
	data, err = json.MarshalIndent(trace, "", "  ")
	if err != nil {
		return err
	}
	return t.folder.Replace("trace.json", data)
}
