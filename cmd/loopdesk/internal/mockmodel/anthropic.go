package mockmodel

import (
	"encoding/json"
	"net/http"
	"strconv"
	"time"
)

// anthropic speaks the Anthropic Messages API.
type anthropic struct{}

func (anthropic) parse(_ *http.Request, body []byte) (turn, error) {
	var req struct {
		Model    string
		Stream   bool
		Tools    []struct{ Name string }
		Messages []struct {
			Role    string
			Content content
		}
	}
	err := json.Unmarshal(body, &req)
	t := turn{model: req.Model, stream: req.Stream}
	for _, tool := range req.Tools {
		t.tools = append(t.tools, tool.Name)
	}
	for _, m := range req.Messages {
		for _, b := range m.Content {
			if b.Type == "tool_result" {
				t.results++
			} else if m.Role == "user" {
				t.addUserText(b.Text)
			}
		}
	}
	return t, err
}

// limitHeaders sets the subscription-window headers from which Claude Code
// builds its rate_limit_event and its "limit" messages.
func (anthropic) limitHeaders(w *writer, status, window string, reset time.Time) {
	const prefix = "Anthropic-Ratelimit-Unified-"
	w.Header().Set(prefix+"Status", status)
	w.Header().Set(prefix+"Representative-Claim", window)
	w.Header().Set(prefix+"Reset", strconv.FormatInt(reset.Unix(), 10))
	w.Header().Set(prefix+"Overage-Status", "rejected")
	w.Header().Set(prefix+"Overage-Disabled-Reason", "org_level_disabled")
}

func (a anthropic) reply(w *writer, t turn, r reply) {
	a.limitHeaders(w, "allowed", "five_hour", time.Now().Add(5*time.Hour).Truncate(time.Hour))
	usage := object{
		"input_tokens": inputTokens, "output_tokens": outputTokens,
		"cache_read_input_tokens": cacheReadTokens, "cache_creation_input_tokens": cacheWriteTokens,
	}
	msg := object{"id": "msg_" + r.id, "type": "message", "role": "assistant", "model": t.model, "usage": usage, "stop_sequence": nil}
	block, stop := object{"type": "text", "text": r.text}, "end_turn"
	if r.tool != "" {
		block, stop = object{"type": "tool_use", "id": "toolu_" + r.id, "name": r.tool, "input": r.input}, "tool_use"
	}
	if !t.stream {
		w.words(r, func(string) {})
		msg["content"], msg["stop_reason"] = []object{block}, stop
		w.json(200, msg)
		return
	}
	// The real output count only arrives with message_delta.
	msg["content"], msg["stop_reason"], usage["output_tokens"] = []object{}, nil, 1
	w.event("message_start", object{"message": msg})
	delta := func(d object) { w.event("content_block_delta", object{"index": 0, "delta": d}) }
	if r.tool != "" {
		block["input"] = object{}
		w.event("content_block_start", object{"index": 0, "content_block": block})
		delta(object{"type": "input_json_delta", "partial_json": toJSON(r.input)})
	} else {
		block["text"] = ""
		w.event("content_block_start", object{"index": 0, "content_block": block})
		w.words(r, func(word string) { delta(object{"type": "text_delta", "text": word}) })
	}
	w.event("content_block_stop", object{"index": 0})
	w.event("message_delta", object{"delta": object{"stop_reason": stop, "stop_sequence": nil}, "usage": object{"output_tokens": outputTokens}})
	w.event("message_stop", object{})
}

func anthropicErrors() map[string]apiError {
	return map[string]apiError{
		"ratelimit":  {429, "rate_limit_error", "Number of request tokens has exceeded your per-minute rate limit."},
		"limit":      {429, "rate_limit_error", "This request would exceed your account's rate limit. Please try again later."},
		"overloaded": {529, "overloaded_error", "Overloaded"},
		"server":     {500, "api_error", "Internal server error"},
		"auth":       {401, "authentication_error", "invalid x-api-key"},
		"credit":     {400, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."},
		"toolong":    {400, "invalid_request_error", "prompt is too long: 1200000 tokens > 1000000 maximum"},
	}
}

func (a anthropic) fail(w *writer, f failure) {
	if f.kind == "limit" {
		a.limitHeaders(w, "rejected", f.window, f.reset)
	}
	e := anthropicErrors()[f.kind]
	w.json(e.status, object{"type": "error", "error": object{"type": e.code, "message": e.message}})
}
