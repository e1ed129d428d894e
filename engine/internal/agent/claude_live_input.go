package agent

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"sync"
)

// claudeInput writes lines to Claude Code in order, without making the sender wait for a program that does not read.
type claudeInput struct {
	to   io.Writer
	mu   sync.Mutex
	last chan struct{} // is closed when the latest line is written
}

// object is a JSON object that is sent to an agent.
type object = map[string]any

func (in *claudeInput) send(message object) {
	in.mu.Lock()
	defer in.mu.Unlock()
	before, written := in.last, make(chan struct{})
	in.last = written
	go func() {
		defer close(written)
		if before != nil {
			<-before
		}
		_ = json.NewEncoder(in.to).Encode(message) // A program that is gone shows as the end of its output.
	}()
}

func (in *claudeInput) say(uuid, text string) {
	in.send(object{"type": "user", "uuid": uuid, "message": object{"role": "user", "content": text}})
}

func (in *claudeInput) interrupt(dropQueued bool) {
	in.send(object{"type": "control_request", "request_id": newUUID(), "request": object{"subtype": "interrupt", "cancel_queued": dropQueued}})
}

func (in *claudeInput) respond(id string, response object) {
	in.send(object{"type": "control_response", "response": object{"subtype": "success", "request_id": id, "response": response}})
}

func (in *claudeInput) refuse(id, why string) {
	in.send(object{"type": "control_response", "response": object{"subtype": "error", "request_id": id, "error": why}})
}

// newUUID returns a random UUID, of version 4.
func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // It never fails.
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
