package mockmodel

import (
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
	"sync"
)

// Every reply reports this usage.
const (
	inputTokens      = 100
	cacheReadTokens  = 1000
	cacheWriteTokens = 50
	outputTokens     = 20
)

// A turn is what the mock needs to know about a request.
type turn struct {
	model   string
	stream  bool
	tools   []string // names of the tools on offer
	prompt  string   // last user prompt
	results int      // tool results since the last prompt
}

// injectedRE matches the user-role text that CLIs add by themselves.
var injectedRE = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(<(system-reminder|environment_context|session_context|turn_aborted)>|# AGENTS\.md)`)
})

func (t *turn) addUserText(text string) {
	if text != "" && !injectedRE().MatchString(text) {
		t.prompt, t.results = text, 0
	}
}

// isSideCall reports whether the CLI asks on its own behalf, as for a title.
func (t turn) isSideCall() bool { return len(t.tools) == 0 && !strings.HasPrefix(t.prompt, toolless) }

// toolless begins the prompt of an agent that has no tools, whose request would otherwise pass for a side call.
const toolless = "[[toolless]]"

// A reply is one model answer: a tool call if tool is set, otherwise text.
type reply struct {
	id    string
	tool  string
	input object
	plan
}

// A protocol is one vendor's wire format.
type protocol interface {
	parse(r *http.Request, body []byte) (turn, error)
	reply(w *writer, t turn, r reply)
	fail(w *writer, f failure)
}

// content is a message body: either a string or a list of typed blocks.
type content []struct{ Type, Text string }

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*c = content{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]struct{ Type, Text string })(c))
}

// apiError is the status, vendor code and message of one kind of failure.
type apiError struct {
	status        int
	code, message string
}
