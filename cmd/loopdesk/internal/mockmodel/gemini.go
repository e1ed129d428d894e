package mockmodel

import (
	"encoding/json"
	"net/http"
	"path"
	"strings"
)

// gemini speaks the Gemini API.
type gemini struct{}

func (gemini) parse(r *http.Request, body []byte) (turn, error) {
	var req struct {
		Tools    []struct{ FunctionDeclarations []struct{ Name string } }
		Contents []struct {
			Role  string
			Parts []struct {
				Text             string
				FunctionResponse json.RawMessage
			}
		}
	}
	err := json.Unmarshal(body, &req)
	model, method, _ := strings.Cut(path.Base(r.URL.Path), ":")
	t := turn{model: model, stream: method == "streamGenerateContent"}
	for _, tool := range req.Tools {
		for _, d := range tool.FunctionDeclarations {
			t.tools = append(t.tools, d.Name)
		}
	}
	for _, c := range req.Contents {
		for _, p := range c.Parts {
			if p.FunctionResponse != nil {
				t.results++
			} else if c.Role == "user" {
				t.addUserText(p.Text)
			}
		}
	}
	return t, err
}

func (gemini) reply(w *writer, t turn, r reply) {
	chunk := func(part object, last bool) object {
		candidate := object{"index": 0, "content": object{"role": "model", "parts": []object{part}}}
		c := object{"candidates": []object{candidate}, "modelVersion": t.model, "responseId": r.id}
		if last {
			candidate["finishReason"] = "STOP"
			c["usageMetadata"] = object{ // promptTokenCount includes the cached ones
				"promptTokenCount": inputTokens + cacheReadTokens, "cachedContentTokenCount": cacheReadTokens,
				"candidatesTokenCount": outputTokens, "totalTokenCount": inputTokens + cacheReadTokens + outputTokens,
			}
		}
		return c
	}
	part := object{"text": r.text}
	if r.tool != "" {
		part = object{"functionCall": object{"name": r.tool, "args": r.input}}
	}
	if !t.stream {
		w.json(200, chunk(part, true))
		return
	}
	if r.tool == "" {
		w.words(r, func(word string) { w.event("", chunk(object{"text": word}, false)) })
		part["text"] = ""
	}
	w.event("", chunk(part, true))
}

func geminiErrors() map[string]apiError {
	return map[string]apiError{
		"ratelimit":  {429, "RESOURCE_EXHAUSTED", "Resource has been exhausted (e.g. check quota)."},
		"limit":      {429, "RESOURCE_EXHAUSTED", "You exceeded your current quota, please check your plan and billing details."},
		"overloaded": {503, "UNAVAILABLE", "The model is overloaded. Please try again later."},
		"server":     {500, "INTERNAL", "An internal error has occurred."},
		"auth":       {400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."},
		"credit":     {403, "PERMISSION_DENIED", "This API method requires billing to be enabled."},
		"toolong":    {400, "INVALID_ARGUMENT", "The input token count exceeds the maximum number of tokens allowed."},
	}
}

func (gemini) fail(w *writer, f failure) {
	const rpc = "type.googleapis.com/google.rpc."
	details := []object{}
	if f.kind == "limit" {
		details = append(details, object{"@type": rpc + "QuotaFailure", "violations": []object{{"quotaId": "GenerateRequestsPerDayPerProjectPerModel"}}})
	}
	if f.retryAfter != "" {
		details = append(details, object{"@type": rpc + "RetryInfo", "retryDelay": f.retryAfter + "s"})
	}
	e := geminiErrors()[f.kind]
	w.json(e.status, object{"error": object{"code": e.status, "status": e.code, "message": e.message, "details": details}})
}
