package ui

import (
	"os"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestAChangedFrozenFileIsRestoredFromTheParkedDialog(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{}).submits("plan.md", plan("ok", "one")).sees("Gate: sign").presses("a", "Enter")
	u.sees("Dispatch: work").writes("plan.md", plan("ok", "other")).sees("1 frozen file changed")
	u.submits("work.md", plan("ok", "")).sees("Parked at work", "since sign froze it", "- one", "+ other")
	u.presses("Ctrl-Z").sees("Restore 1 frozen file?").presses("Enter").sees("No frozen file has changed").seesNo("frozen file changed")
	u.types("restored").presses("Enter").sees("Dispatch: work").submits("work.md", plan("ok", "again")).seesRunEnd(engine.StatusOK)
}

func TestADeletedAnswerIsRestoredFromTheArtifactsTab(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{}).writes("Q-1.md", "Which?\n").submits("plan.md", plan("unsure", ""))
	u.sees("Which?").types("this").presses("Enter", "Enter").sees("Dispatch: plan").presses("Esc").seesNo("Dispatch: plan")
	r, _ := u.latestRun()
	answered, _, err := r.Read("Q-1.md")
	must(t, err)
	must(t, os.Remove(r.Path("Q-1.md")))
	u.sees("Q-1.md changed after its answer froze it").clicks("Artifacts ").clicks("Q-1.md  ✗").sees("- Which?")
	u.presses("r").sees("Restore 1 frozen file?").presses("Enter").sees("frozen by")
	if text, _, err := r.Read("Q-1.md"); text != answered {
		t.Errorf("the question is %q, %v; want %q", text, err, answered)
	}
}
