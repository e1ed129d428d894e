package acp

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	sdk "github.com/coder/acp-go-sdk"
)

// The protocol's error codes that have a meaning here.
const (
	codeAuthRequired = -32000
	codeNotFound     = -32002
)

// problem is an error that never varies.
type problem string

func (p problem) Error() string { return string(p) }

const (
	errStopped problem = "the agent was interrupted"
	errEnded   problem = "the agent's program ended before it had finished its turn"
)

// agentError is an error that the agent answered a request with.
type agentError struct {
	code int
	text string
	data errorData
}

// errorData has the fields that the known agents put into an error's data.
type errorData struct {
	Message, Details, Error, Service, ErrorKind, CodexErrorInfo string
}

func (e *agentError) Error() string { return e.text }

// explain turns an error of the SDK, which prints as JSON, into one that reads as a sentence.
func explain(err error) error {
	answer, ok := errors.AsType[*sdk.RequestError](err)
	if !ok {
		return err
	}
	e := &agentError{code: answer.Code, text: answer.Message}
	// The data may be an object or a string. A field of another type is left empty.
	var plain string
	_, _ = json.Unmarshal(answer.Data, &e.data), json.Unmarshal(answer.Data, &plain)
	if e.text == "" {
		e.text = fmt.Sprintf("the agent answered with error %d", e.code)
	}
	for _, detail := range []string{plain, e.data.Message, e.data.Details, e.data.Error} {
		if !strings.Contains(e.text, detail) {
			e.text += ": " + detail
		}
	}
	if e.code == codeAuthRequired {
		e.text += " (sign in with the agent's own program first)"
	}
	return e
}

func (e *agentError) isLimit() bool {
	return e.code == http.StatusTooManyRequests || e.data.ErrorKind == "rate_limit" || e.data.CodexErrorInfo == "usageLimitExceeded"
}

// isUnknownSession reports whether an answer to session/load says that there is no such session.
func (e *agentError) isUnknownSession() bool {
	signs := []string{"invalid session", "unknown session", "no previous sessions", "session not found", "no rollout found"}
	said := func(sign string) bool { return strings.Contains(strings.ToLower(e.text), sign) }
	// OpenCode says only that its session service failed.
	return e.code == codeNotFound || e.data.Service == "session" || slices.ContainsFunc(signs, said)
}

// fail ends the conversation. The first failure is the one that is reported.
func (c *conversation) fail(err error) {
	if c.finished {
		return
	}
	c.finished, c.out.Failure = true, err.Error()
	if e, ok := errors.AsType[*agentError](err); ok {
		c.out.Limited = e.isLimit()
	}
}
