package agent

import (
	"strings"
	"testing"
)

func TestCodexIsToldItsFolderOnEveryCall(t *testing.T) {
	c := standIn(t, "codex", "", "replay resume")
	c.Permissions, c.Writes = "read", true
	wants(t, outcome(t, c), "--cd /run --sandbox workspace-write")
	c.Permissions, c.Session.ID = "edit", "earlier"
	wants(t, outcome(t, c), `-c approval_policy="never" --cd `+c.Spec.Dir+" --sandbox workspace-write --add-dir /run resume earlier -")
}

func TestAWriteThatCodexIsDeniedIsAWarning(t *testing.T) {
	c := standIn(t, "codex", "", `echo 'ERROR codex_core::tools::router: error=patch rejected: writing is blocked by read-only sandbox' >&2; replay resume`)
	wants(t, outcome(t, c), "exit=0", "denied the use of apply_patch")
}

func TestOpenCodeResumesOnlyWhereItBegan(t *testing.T) {
	c := standIn(t, "opencode", "", "replay shell-no-flags")
	first, err := Run(t.Context(), c)
	must(t, err)
	c.Session = first.Session
	wants(t, outcome(t, c), "warnings=[]", "--session "+first.Session.ID)

	c = standIn(t, "opencode", "", "replay shell-no-flags")
	c.Session = first.Session
	wants(t, outcome(t, c), "exit=0", "a new session was started")
	if strings.Contains(file(c, "args"), "--session") {
		t.Error("the session was resumed in another folder")
	}
}

func TestClaudeGetsItsPromptOnce(t *testing.T) {
	const declared = `, new_session_args: [-p, "/review {{prompt}}"], resume_session_args: [-r, "{{session_id}}", -p, "{{prompt}}"]`
	for session, want := range map[string]string{"": "args", "earlier": "stdin"} {
		c := standIn(t, "claude", declared, `echo '{"type":"result"}'`)
		c.Prompt, c.Session.ID = "the parser", session
		wants(t, outcome(t, c), "exit=0")
		if all := file(c, "args") + file(c, "stdin"); strings.Count(all, c.Prompt) != 1 || !strings.Contains(file(c, want), c.Prompt) {
			t.Errorf("want the prompt once, in %s; got %q", want, all)
		}
	}
}
