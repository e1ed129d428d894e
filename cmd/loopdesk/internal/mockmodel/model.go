package mockmodel

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

const maxBody = 64 << 20

// Model is an HTTP handler that answers as the directives in a prompt say.
type Model struct {
	mu       sync.Mutex
	requests []Request
	attempts map[string]int // Its keys are made of a step and a prompt.
}

// Request is what a CLI has sent to the model.
type Request struct {
	Prompt string   // Prompt is the last text from the user.
	Body   string   // Body is the JSON with the whole conversation.
	Tools  []string // Tools are the names of the tools on offer.
}

// New returns a model that has had no request.
func New() *Model { return &Model{attempts: map[string]int{}} }

// Requests returns the requests so far, oldest first, without the side calls.
func (m *Model) Requests() []Request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

func (m *Model) ServeHTTP(rw http.ResponseWriter, req *http.Request) {
	w := &writer{rw, req}
	var err error
	switch endpoint := req.URL.Path; {
	case strings.HasSuffix(endpoint, "/count_tokens"), strings.HasSuffix(endpoint, ":countTokens"):
		w.json(http.StatusOK, object{"input_tokens": inputTokens, "totalTokens": inputTokens})
	case strings.HasSuffix(endpoint, "/messages"):
		err = m.answer(w, anthropic{})
	case strings.HasSuffix(endpoint, "/responses"):
		err = m.answer(w, openAI{})
	case strings.HasSuffix(endpoint, ":generateContent"), strings.HasSuffix(endpoint, ":streamGenerateContent"):
		err = m.answer(w, gemini{})
	default:
		http.NotFound(w, req)
	}
	if err != nil {
		w.json(http.StatusBadRequest, object{"error": object{"type": "invalid_request_error", "message": "mockmodel: " + err.Error()}})
	}
}

// answer replies to one request. If it returns an error, it has written nothing.
func (m *Model) answer(w *writer, api protocol) error {
	body, err := io.ReadAll(http.MaxBytesReader(w, w.req.Body, maxBody))
	if err != nil {
		return err
	}
	t, err := api.parse(w.req, body)
	if err != nil {
		return err
	}
	if !t.isSideCall() {
		m.mu.Lock()
		m.requests = append(m.requests, Request{Prompt: t.prompt, Body: string(body), Tools: t.tools})
		m.mu.Unlock()
	}
	r, f, err := m.decide(t)
	if err != nil {
		return err
	}
	if f != nil {
		if f.retryAfter != "" {
			w.Header().Set("Retry-After", f.retryAfter)
		}
		api.fail(w, *f)
		return nil
	}
	r.id = fmt.Sprintf("mock%x", time.Now().UnixNano())
	api.reply(w, t, r)
	return nil
}

// decide picks the answer to a request. The position within a turn comes from
// the tool results in the request itself, so sessions can run side by side.
func (m *Model) decide(t turn) (reply, *failure, error) {
	if t.isSideCall() {
		return reply{plan: plan{text: "Mock side reply"}}, nil, nil
	}
	p, err := parsePlan(t.prompt)
	if err != nil {
		return reply{}, nil, err
	}
	done := t.results
	for i, st := range p.steps {
		switch {
		case st.fail != nil:
			if done == 0 && (st.fail.times == 0 || m.attempt(i, t.prompt) <= st.fail.times) {
				return reply{}, st.fail, nil
			}
		case done > 0:
			done--
		default:
			name, input, err := toolCall(st, t.tools)
			return reply{tool: name, input: input}, nil, err
		}
	}
	return reply{plan: p}, nil, nil
}

// attempt counts, from 1, how often a step of a prompt has been reached.
func (m *Model) attempt(step int, prompt string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	key := fmt.Sprint(step, " ", strings.TrimSpace(prompt))
	m.attempts[key]++
	return m.attempts[key]
}
