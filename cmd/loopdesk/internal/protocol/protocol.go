// Package protocol makes the calls of the dispatch protocol and gives their replies in its JSON shapes.
package protocol

import (
	"encoding/json"
	"io"
)

// Reply is what a call answers. It is a JSON boundary: each is a struct of this package.
type Reply = any

// Write writes a reply as one line.
func Write(w io.Writer, reply Reply) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(reply)
}

// UsageError is a call whose arguments are wrong in themselves.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// blocked is the status of a parked run.
const blocked = "blocked"

// orNull returns nil for an empty string.
func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
