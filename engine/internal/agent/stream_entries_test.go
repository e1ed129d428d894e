package agent

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// describeRows reads a stream, and returns the rows of its transcript followed by its log.
func describeRows(t *testing.T, cli adapter, read func(onLine func([]byte)) error) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "transcript")
	w, err := transcript.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := read((&stream{reader: cli.reader, log: &out, transcript: w.Put}).readStdoutLine); err != nil {
		t.Fatal(err)
	}
	r := transcript.NewReader(path, false)
	defer r.Close()
	if _, err := r.Refresh(); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	for i := range r.Len() {
		e, err := r.Row(i)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&out, "%s|%s|%s|%s|%s%s|%s\n", e.Parent, e.Kind, e.Tool, e.State, e.Text, e.Output, e.Diff)
	}
	return fmt.Sprint(out.String(), "spent ", r.Usage().Tokens() > 0)
}

func TestRecordedStreamsBecomeTranscripts(t *testing.T) {
	for name, c := range map[string]struct {
		cli  adapter
		want []string
	}{
		"claude-write-no-flags":   {claudeAdapter(), []string{"|tool|Write|denied|Claude requested", "+hi\n", "  ✗ Write denied: ", "|text|", "spent true"}},
		"claude-bad-key":          {claudeAdapter(), []string{"|notice||failed|Invalid API key"}},
		"codex-shell-fails":       {codexAdapter(), []string{"|tool|command_execution|failed|oops\n", "  ✗ command_execution failed: oops\n", "spent true"}},
		"codex-429-then-ok":       {codexAdapter(), []string{"|notice|||Reconnecting", "|text|||Recovered"}},
		"gemini-shell-yolo":       {geminiAdapter(), []string{"|tool|run_shell_command|ok|", "|text|", "spent true"}},
		"opencode-shell-no-flags": {opencodeAdapter(), []string{"|tool|bash|ok|", "|text|", "spent true"}},
		"opencode-write-ask":      {opencodeAdapter(), []string{"|tool|write|denied|The user rejected", "+hi\n"}},
	} {
		got := describeRows(t, c.cli, func(onLine func([]byte)) error { return readLines("testdata/"+name+".stdout", onLine) })
		for _, want := range c.want {
			if !strings.Contains(got, want) {
				t.Errorf("%s: no %q in:\n%s", name, want, got)
			}
		}
	}
}

func TestASubagentsThoughtsPlansAndEditsAreSetIn(t *testing.T) {
	got := describeRows(t, claudeAdapter(), func(onLine func([]byte)) error {
		onLine([]byte(`{"type":"assistant","parent_tool_use_id":"p","message":{"content":[{"type":"thinking","thinking":"Hm"},
			{"type":"tool_use","id":"a","name":"TodoWrite","input":{"todos":[{"content":"Read","status":"completed"},{"content":"Fix"}]}},
			{"type":"tool_use","id":"b","name":"Edit","input":{"file_path":"f","old_string":"x","new_string":"y"}}]}}`))
		onLine([]byte(`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"b","content":[{"type":"text","text":"Done"}]}]},
			"tool_use_result":{"filePath":"f","structuredPatch":[{"oldStart":7,"oldLines":1,"newStart":7,"newLines":1,"lines":["-x","+y"]}]}}`))
		return nil
	})
	for _, want := range []string{"p|thought|||Hm", "p|tool|TodoWrite|running", "p|plan|||- [x] Read\n- [ ] Fix\n", "p|tool|Edit|ok|Done|--- f\n+++ f\n@@ -7,1 +7,1 @@\n-x\n+y\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
