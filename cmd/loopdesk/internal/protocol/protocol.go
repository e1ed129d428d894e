// Package protocol makes the calls of the dispatch protocol and gives their replies in its JSON shapes.
package protocol

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"
)

// Reply is what a call answers. It is a JSON boundary: each is a type of this package.
type Reply = any

// Text is a reply that is not JSON.
type Text string

// Write writes a Text as it is, and any other reply as one line of JSON.
func Write(w io.Writer, reply Reply) error {
	if text, ok := reply.(Text); ok {
		_, err := fmt.Fprintln(w, strings.TrimSuffix(string(text), "\n"))
		return err
	}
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

// list returns a list that is never null.
func list(items []string) []string { return append([]string{}, items...) }

// moment writes a time as run.json does.
func moment(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
