package acp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"time"

	sdk "github.com/coder/acp-go-sdk"
)

const (
	maxLine      = 64 << 20
	maxSDKLine   = 10<<20 - 2 // The SDK closes the connection at a longer line.
	maxUnread    = 4096       // This many messages may wait for an agent that does not read.
	maxJunkLines = 20
	maxJunkBytes = 500
	// lastWords is how long the answers of a program that has ended get to pass through the SDK.
	lastWords = 250 * time.Millisecond
)

// wire stands between the program's pipes and the SDK's connection. The SDK alone would block on a program that
// does not read, drop junk in silence, and close the connection when a burst of updates fills its queue.
type wire struct {
	conn   *sdk.Connection
	toSDK  *io.PipeWriter
	events chan func() // The conversation runs these in order.
	broken chan error
	closed chan struct{}
	outbox chan []byte
	queued chan struct{} // It gets a value when a request has its place in the outbox.
}

// envelope is the part of a JSON-RPC message that says where it goes.
type envelope struct {
	ID     *json.RawMessage
	Method string
	Params json.RawMessage
	Error  *sdk.RequestError
}

func newWire() *wire {
	return &wire{
		events: make(chan func()), broken: make(chan error, 1), closed: make(chan struct{}),
		outbox: make(chan []byte, maxUnread), queued: make(chan struct{}, 1),
	}
}

func (w *wire) start(stdin io.Writer, stdout io.Reader, c *conversation) {
	fromAgent, toSDK := io.Pipe()
	w.toSDK, w.conn = toSDK, sdk.NewConnection(c.serve, w, fromAgent)
	w.conn.SetLogger(slog.New(slog.DiscardHandler))
	go w.write(stdin)
	go func() { w.breakSoon(w.read(stdout, c)) }()
}

func (w *wire) close() {
	close(w.closed)
	_ = w.toSDK.Close()
}

// post has the conversation run event, unless the conversation is over.
func (w *wire) post(event func()) {
	select {
	case w.events <- event:
	case <-w.closed:
	}
}

// breakSoon reports err once the answers that came before it have been handled.
func (w *wire) breakSoon(err error) {
	time.AfterFunc(lastWords, func() {
		select {
		case w.broken <- err:
		default:
		}
	})
}

// request sends a request after all earlier ones, and has the conversation run answered with the answer.
func request[T any](w *wire, method string, params any, answered func(T, error)) {
	encoded, err := json.Marshal(params)
	if err != nil {
		w.breakSoon(fmt.Errorf("cannot encode %s: %w", method, err))
		return
	}
	go func() {
		result, err := sdk.SendRequest[T](w.conn, context.Background(), method, json.RawMessage(encoded))
		w.post(func() { answered(result, explain(err)) })
	}()
	<-w.queued
}

// Write queues one message of the SDK, and never blocks.
func (w *wire) Write(line []byte) (int, error) {
	select {
	case w.outbox <- bytes.Clone(line):
	default:
		w.breakSoon(errors.New("the agent's program does not read its input"))
	}
	var e envelope
	if json.Unmarshal(line, &e) == nil && e.ID != nil && e.Method != "" {
		w.queued <- struct{}{}
	}
	return len(line), nil
}

func (w *wire) write(stdin io.Writer) {
	for {
		select {
		case line := <-w.outbox:
			if _, err := stdin.Write(line); err != nil {
				w.breakSoon(errEnded)
				return
			}
		case <-w.closed:
			return
		}
	}
}

// read passes updates to the conversation and other messages to the SDK. It returns why it could not go on.
func (w *wire) read(stdout io.Reader, c *conversation) error {
	lines := bufio.NewScanner(stdout)
	lines.Buffer(nil, maxLine)
	for junk := 0; lines.Scan(); {
		line := bytes.TrimSpace(lines.Bytes())
		var e envelope
		err := json.Unmarshal(line, &e)
		switch {
		case len(line) == 0:
		case e.Method == "" && e.ID == nil && (e.Error == nil || err != nil):
			junk++
			if text := clip(line); junk <= maxJunkLines {
				w.post(func() { c.notice(text) })
			}
		case err != nil || e.Method == "" && e.ID == nil:
			return fmt.Errorf("the agent broke the protocol with this message: %s", clip(line))
		case e.ID == nil && e.Method == sdk.ClientMethodSessionUpdate:
			w.post(func() { c.update(e.Params) })
		case e.ID == nil && e.Method != "$/cancel_request": // No other notification matters here.
		case len(line) > maxSDKLine:
			return errors.New("the agent sent a request or an answer of more than 10 MB")
		default:
			_, _ = w.toSDK.Write(append(bytes.Clone(line), '\n')) // It fails only when the conversation is over.
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("the agent printed a line of more than %d MB", maxLine>>20)
	}
	return errEnded
}

// clip returns the start of a line that may be long.
func clip(line []byte) string {
	if len(line) > maxJunkBytes {
		return strings.ToValidUTF8(string(line[:maxJunkBytes]), "") + "…"
	}
	return strings.ToValidUTF8(string(line), "")
}
