package agent

import (
	"encoding/json"
	"io"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// meter reads the usage of an agent whose output is plain text, but whose usage_format names a CLI's events.
// It leaves the output, the exit code and the session alone.
type meter struct{ events *stream }

// newMeter returns nil unless the agent is of that kind.
func newMeter(c Call) *meter {
	_, parsed := adapterForOutput(c.Agent)
	cli, metered := adapterForUsage(c.Agent)
	if parsed || !metered {
		return nil
	}
	onlyUsage := func(e transcript.Entry) {
		if e.Kind == transcript.Usage && c.Transcript != nil {
			c.Transcript(e)
		}
	}
	return &meter{&stream{reader: cli.reader, log: io.Discard, sessionBefore: c.Session, transcript: onlyUsage}}
}

// readLine reads a line of stdout, which may be one event or an array of them.
func (m *meter) readLine(line []byte) {
	var events []json.RawMessage
	if json.Unmarshal(line, &events) != nil {
		events = []json.RawMessage{line}
	}
	for _, event := range events {
		m.events.readStdoutLine(event)
	}
}

// fillResult copies the usage into the result. If the output held none, the cost stays unknown.
func (m *meter) fillResult(c Call, r *Result, stopped bool) {
	if m.events.tokensReported || m.events.modelResponded {
		m.events.fillUsage(c, r, stopped)
	}
}
