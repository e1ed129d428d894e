package mockmodel

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// Each vendor's request takes the prompt, and then what follows it in the conversation.
type vendor struct{ path, request, toolResult, shell string }

func TestDirectivesAreFollowedInOrder(t *testing.T) {
	for _, v := range []vendor{
		{"/v1/messages", `{"stream":true,"tools":[{"name":"Bash"}],"messages":[{"role":"user","content":%q}%s]}`,
			`,{"role":"user","content":[{"type":"tool_result"}]}`, "Bash"},
		{"/v1/responses", `{"tools":[{"name":"exec_command"}],"input":[{"role":"user","content":%q}%s]}`,
			`,{"type":"function_call_output"}`, "exec_command"},
		{"/v1beta/models/m:streamGenerateContent",
			`{"tools":[{"functionDeclarations":[{"name":"run_shell_command"}]}],"contents":[{"role":"user","parts":[{"text":%q}%s]}]}`,
			`,{"functionResponse":{}}`, "run_shell_command"},
	} {
		const prompt = "[[fail limit times=1]] [[run ls]] [[say Finished]]"
		model := New()
		for _, step := range []struct {
			prompt, history string
			status          int
			want            string
		}{
			{prompt, "", http.StatusTooManyRequests, "error"},
			{prompt, "", http.StatusOK, v.shell},
			{prompt, v.toolResult, http.StatusOK, "Finished"},
			{"[[fail oddly]]", "", http.StatusBadRequest, "kind must be one of"},
		} {
			w := httptest.NewRecorder()
			model.ServeHTTP(w, httptest.NewRequest(http.MethodPost, v.path, strings.NewReader(fmt.Sprintf(v.request, step.prompt, step.history))))
			if w.Code != step.status || !strings.Contains(w.Body.String(), step.want) {
				t.Errorf("%s: got %d %s, want %d with %q", v.path, w.Code, w.Body, step.status, step.want)
			}
		}
		if got := model.Requests(); len(got) != 4 || got[0].Prompt != prompt {
			t.Errorf("%s: the recorded requests are %v", v.path, got)
		}
	}
}
