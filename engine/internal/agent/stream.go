package agent

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// stream collects what the events of one call have reported so far. An adapter's reader fills it in.
type stream struct {
	reader        reader
	log           io.Writer
	sessionBefore machine.Session // the session as it was before this call
	midLine       bool            // the log does not end with a newline

	transcript    func(transcript.Entry) // may be nil
	hidesUsage    bool                   // the loop says not to count this agent's usage
	recordedUsage machine.Usage
	runningTools  map[string]string // their names, by id
	deniedIDs     []string          // the tool calls whose denial came before their result
	textRows      int               // how many rows of text have ended, where text comes in pieces

	session        string
	answer         strings.Builder
	turnEnded      bool // the last event of the turn has arrived
	succeeded      bool // the turn ended in success
	modelResponded bool // the model has produced output
	failure        string
	warnings       []string
	deniedTools    []string // the tools that the agent was not allowed to use

	usage          machine.Usage // of this call
	total          machine.Usage // of the whole session, if the CLI reports that
	tokensReported bool          // token counts were reported
	costReported   bool          // a cost was reported
	usageFinal     bool          // the reports cover all that the model has done
	atCostLimit    bool          // the CLI stopped at the cost that a flag allowed
	claude         claudeTally

	limited        bool      // an event reported a rate limit
	resetAt        time.Time // when that limit lifts, if the event said so
	waitingToRetry bool      // the CLI is waiting to retry a failed request
}

// newStream returns nil if the agent's output is plain text.
func newStream(c Call) *stream {
	cli, ok := adapterForOutput(c.Agent)
	if !ok {
		return nil
	}
	return &stream{reader: cli.reader, log: c.Log, sessionBefore: c.Session, transcript: c.Transcript, hidesUsage: c.Agent.UsageFormat == agentlist.NoUsage}
}

// readStdoutLine passes a JSON object to the reader, and any other line to the log.
func (s *stream) readStdoutLine(line []byte) {
	if !bytes.HasPrefix(bytes.TrimSpace(line), []byte("{")) || !json.Valid(line) {
		s.notice("", string(line), "")
		return
	}
	s.waitingToRetry = false
	s.reader.readEvent(s, line)
	s.recordUsage()
}

func (s *stream) readStderrLine(line []byte) {
	if s.reader.readStderr != nil {
		s.reader.readStderr(s, line)
	}
}

// decodeEvents returns a readEvent function that decodes each line into an E and passes it to read.
// A field of an unexpected type is left empty, and the rest of the event is still read.
func decodeEvents[E any](read func(*stream, E)) func(*stream, []byte) {
	return func(s *stream, line []byte) {
		var event E
		_ = json.Unmarshal(line, &event)
		read(s, event)
	}
}

// logLine writes text to the log, starting on a new line and ending with a newline.
func (s *stream) logLine(text string) {
	text = strings.TrimRight(text, "\n")
	if text == "" {
		return
	}
	if s.midLine {
		text = "\n" + text
	}
	s.midLine = false
	fmt.Fprintln(s.log, text)
}

func (s *stream) setAnswer(text string) {
	s.answer.Reset()
	s.answer.WriteString(text)
}

func (s *stream) fail(message string) {
	s.turnEnded, s.succeeded, s.failure = true, false, message
	s.notice("✗ ", message, transcript.Failed)
}
