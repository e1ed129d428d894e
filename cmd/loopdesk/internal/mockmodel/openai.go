package mockmodel

import (
	"encoding/json"
	"net/http"
	"strings"
	"time"
)

// openAI speaks the streaming form of the OpenAI Responses API.
type openAI struct{}

// openAITools is a list of tools, some of which may be namespaces of more.
type openAITools []struct {
	Name  string
	Tools openAITools
}

func (list openAITools) names() (names []string) {
	for _, tool := range list {
		names = append(append(names, tool.Name), tool.Tools.names()...)
	}
	return names
}

func (openAI) parse(_ *http.Request, body []byte) (turn, error) {
	var req struct {
		Model string
		Tools openAITools
		Input []struct {
			Type, Role string
			Content    content
			Tools      openAITools // in an "additional_tools" item
		}
	}
	err := json.Unmarshal(body, &req)
	t := turn{model: req.Model, stream: true, tools: req.Tools.names()}
	for _, item := range req.Input {
		t.tools = append(t.tools, item.Tools.names()...)
		if strings.HasSuffix(item.Type, "_call_output") {
			t.results++
		} else if item.Role == "user" {
			for _, b := range item.Content {
				t.addUserText(b.Text)
			}
		}
	}
	return t, err
}

func (openAI) reply(w *writer, t turn, r reply) {
	resp := object{"id": "resp_" + r.id, "object": "response", "model": t.model, "created_at": time.Now().Unix(), "status": "in_progress"}
	w.event("response.created", object{"response": resp})
	var item object
	switch {
	case r.tool == codeModeTool:
		item = object{"type": "custom_tool_call", "id": "ctc_" + r.id, "call_id": "call_" + r.id, "name": r.tool, "input": r.input["source"]}
		w.event("response.output_item.added", object{"output_index": 0, "item": item})
	case r.tool != "":
		item = object{"type": "function_call", "id": "fc_" + r.id, "call_id": "call_" + r.id, "name": r.tool, "arguments": ""}
		if namespace, name, found := strings.Cut(r.tool, "."); found {
			item["namespace"], item["name"] = namespace, name
		}
		w.event("response.output_item.added", object{"output_index": 0, "item": item})
		item["arguments"] = toJSON(r.input)
	default:
		item = object{"type": "message", "id": "msg_" + r.id, "role": "assistant", "content": []object{}}
		w.event("response.output_item.added", object{"output_index": 0, "item": item})
		w.words(r, func(word string) {
			w.event("response.output_text.delta", object{"item_id": item["id"], "output_index": 0, "content_index": 0, "delta": word})
		})
		item["content"] = []object{{"type": "output_text", "text": r.text, "annotations": []object{}}}
	}
	item["status"] = "completed"
	w.event("response.output_item.done", object{"output_index": 0, "item": item})
	resp["status"], resp["output"] = "completed", []object{item}
	resp["usage"] = object{ // here input_tokens includes the cached ones
		"input_tokens": inputTokens + cacheReadTokens, "input_tokens_details": object{"cached_tokens": cacheReadTokens},
		"output_tokens": outputTokens, "output_tokens_details": object{"reasoning_tokens": 0},
		"total_tokens": inputTokens + cacheReadTokens + outputTokens,
	}
	w.event("response.completed", object{"response": resp})
}

func openAIErrors() map[string]apiError {
	return map[string]apiError{
		"ratelimit":  {429, "rate_limit_exceeded", "Rate limit reached on tokens per min (TPM). Please try again in 1s."},
		"limit":      {429, "usage_limit_reached", "The usage limit has been reached"},
		"overloaded": {503, "server_is_overloaded", "The server is overloaded."},
		"server":     {500, "server_error", "The server had an error while processing your request."},
		"auth":       {401, "invalid_api_key", "Incorrect API key provided."},
		"credit":     {429, "insufficient_quota", "You exceeded your current quota, please check your plan and billing details."},
		"toolong":    {400, "context_length_exceeded", "Your input exceeds the context window of this model."},
	}
}

func (openAI) fail(w *writer, f failure) {
	e := openAIErrors()[f.kind]
	body := object{"type": e.code, "code": e.code, "message": e.message}
	if f.kind == "limit" {
		body["plan_type"], body["resets_at"] = "plus", f.reset.Unix()
		body["resets_in_seconds"] = int(time.Until(f.reset).Seconds())
	}
	w.json(e.status, object{"error": body})
}
