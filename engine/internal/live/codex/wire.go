package codex

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

const (
	maxLine      = 64 << 20
	maxUnread    = 4096 // This many messages may wait for a program that does not read.
	maxJunkLines = 20
	maxJunkBytes = 500
	// lastWords is how long the output of a program that has closed its input is still read.
	lastWords = time.Second
)

// object is a JSON object that is sent.
type object = map[string]any

// envelope is any message of Codex. Its request ids overlap ours, so only the method tells a request from an answer.
type envelope struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct{ Message string }
}

// wire carries messages to and from the program, and never blocks the conversation.
type wire struct {
	events  chan func() // The conversation runs these in order.
	broken  chan string
	closed  chan struct{}
	outbox  chan object
	lastID  int
	waiting map[string]func(result json.RawMessage, err error)
}

func newWire() *wire {
	return &wire{
		events: make(chan func()), broken: make(chan string, 1), closed: make(chan struct{}),
		outbox: make(chan object, maxUnread), waiting: map[string]func(json.RawMessage, error){},
	}
}

// post has the conversation run event, and reports false if the conversation is over.
func (w *wire) post(event func()) bool {
	select {
	case w.events <- event:
		return true
	case <-w.closed:
		return false
	}
}

func (w *wire) reportBroken(why string) {
	select {
	case w.broken <- why:
	default:
	}
}

func (w *wire) send(message object) {
	message["jsonrpc"] = "2.0"
	select {
	case w.outbox <- message:
	default:
		w.reportBroken("the agent's program does not read its input")
	}
}

// call sends a request. The conversation runs answered when the answer comes.
func (w *wire) call(method string, params object, answered func(result json.RawMessage, err error)) {
	w.lastID++
	w.waiting[strconv.Itoa(w.lastID)] = answered
	w.send(object{"id": w.lastID, "method": method, "params": params})
}

func (w *wire) answer(e envelope) {
	answered := w.waiting[string(e.ID)]
	delete(w.waiting, string(e.ID))
	switch {
	case answered == nil:
	case e.Error != nil:
		answered(nil, errors.New(cmp.Or(e.Error.Message, "the agent refused a request and gave no reason")))
	default:
		answered(e.Result, nil)
	}
}

func (w *wire) write(stdin io.Writer) {
	for encoder := json.NewEncoder(stdin); ; {
		select {
		case message := <-w.outbox:
			if encoder.Encode(message) != nil {
				time.AfterFunc(lastWords, func() { w.reportBroken(endedText) })
				return
			}
		case <-w.closed:
			return
		}
	}
}

func (w *wire) read(stdout io.Reader, c *conversation) {
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, maxLine)
	for junk := 0; lines.Scan(); {
		line := bytes.TrimSpace(lines.Bytes())
		var e envelope
		var event func()
		switch err := json.Unmarshal(line, &e); {
		case len(line) == 0:
		case e.Method == "" && e.ID == nil:
			junk++
			if text := clip(line); junk <= maxJunkLines {
				event = func() { c.notice(text) }
			}
		case err != nil || e.Method == "" && string(e.ID) == "null":
			w.reportBroken("the agent broke the protocol with this message: " + clip(line))
			return
		case e.Method == "":
			event = func() { w.answer(e) }
		case e.ID == nil:
			event = func() { c.notified(e) }
		default:
			event = func() { c.requested(e) }
		}
		if event != nil && !w.post(event) {
			return
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		w.reportBroken(fmt.Sprintf("the agent printed a line of more than %d MB", maxLine>>20))
		return
	}
	w.reportBroken(endedText)
}

// clip returns the start of a line that may be long.
func clip(line []byte) string {
	if len(line) > maxJunkBytes {
		return strings.ToValidUTF8(string(line[:maxJunkBytes]), "") + "…"
	}
	return strings.ToValidUTF8(string(line), "")
}
