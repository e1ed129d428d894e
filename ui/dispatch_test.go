package ui

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/examples"
)

const externalLoop = `name: outside
entry: plan
agents: { me: { external: true } }
questions: { file: "Q-{n}.md" }
artifacts:
  plan: { file: plan.md, guard: { headings: [Steps] } }
  work: { file: work.md }
nodes:
  plan: { type: prompt, agent: me, writes: plan, outcomes: { ok: sign, unsure: { ask: plan } } }
  sign: { type: gate, label: "Good?", freezes: [plan], on: { approve: work, reject: plan } }
  work: { type: prompt, agent: me, writes: work, outcomes: { ok: done } }
  done: { type: stop }
`

func plan(status, body string) string {
	return "---\nstatus: " + status + "\n---\n# Steps\n" + body + "\n"
}

// atDispatch starts a loop with its agent left external.
func atDispatch(t *testing.T, text string, opts Options) *user {
	t.Helper()
	opts.Path = folder(t, map[string]string{"a.loop.yaml": text})
	return sitDownWith(t, opts, 80, 24).presses("F5").sees("‹ external ›").presses("Enter").sees("Dispatch: plan")
}

// writes puts a file in the run folder all at once, as an agent would.
func (u *user) writes(file, text string) *user {
	u.t.Helper()
	r, _ := u.latestRun()
	draft := filepath.Join(u.dir, "draft")
	must(u.t, os.WriteFile(draft, []byte(text), 0o600))
	must(u.t, os.Rename(draft, r.Path(file)))
	return u
}

func (u *user) submits(file, text string) *user {
	u.t.Helper()
	return u.writes(file, text).sees("The guard accepts it").presses("s", "Enter")
}

func TestADispatchIsJudgedLiveAndSubmittedInTwoSteps(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{}).sees("Step: plan", "does not exist")
	u.writes("plan.md", "---\nstatus: ok\n---\n").sees("✗ plan.md", "Steps")
	u.writes("plan.md", plan("fine", "one")).sees(`"fine" is not one of`).presses("s").sees("The guard has not accepted it")
	u.writes("plan.md", plan("ok", "one")).sees("The guard accepts it: ok").presses("Enter", "s").sees("Submit plan.md as")
	if _, s := u.latestRun(); s.Phase() != engine.External || len(s.Visits) != 1 {
		t.Fatalf("the run is %s after %d visits", s.Phase(), len(s.Visits))
	}
	u.presses("Enter").sees("Gate: sign").presses("r").types("again").presses("Enter")
	u.sees("Note: again", "was not written since")
	if u.shows("accepts") {
		t.Error("the document of the last dispatch is shown as accepted")
	}
	u.submits("plan.md", plan("ok", "one")).sees("Gate: sign", "unchanged since")
}

func TestTheMessageIsCopiedAndTheDocumentWrittenByHand(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{}).presses("c").sees("The message is copied")
	r, s := u.latestRun()
	if got, want := string(u.screen.GetClipboardData()), r.Message(s, s.Dispatch()); got != want {
		t.Errorf("the terminal got %q, want %q", got, want)
	}
	u.presses("e").sees("Esc returns to the loop").types("---").presses("Enter").types("status: ok").presses("Enter")
	u.types("---").presses("Enter").types("# Steps").presses("Enter", "Ctrl-V").sees("Step: plan")
	u.presses("F2", "s", "Enter").sees("edits that are not saved")
	u.presses("Esc", "Ctrl-S").sees("Saved plan.md").presses("F2").sees("The guard accepts it").presses("s", "Enter").sees("Gate: sign")
}

func TestAutoResultSubmitsOnlyWhatIsAccepted(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{AutoResult: true})
	u.writes("plan.md", plan("fine", "one")).sees("is not one of").writes("plan.md", plan("ok", "two")).sees("Gate: sign", "two")
	if _, s := u.latestRun(); len(s.Visits) != 2 {
		t.Errorf("there were %d visits, want the dispatch and the gate", len(s.Visits))
	}
}

func TestAStatusThatAsksWaitsForItsQuestion(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{AutoResult: true}).writes("plan.md", plan("unsure", "")).sees("needs a new question")
	u.writes("Q-1.md", "Which?\n").sees("Question 1 of 1")
}

func TestTheDefaultLoopIsAnsweredToItsEnd(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("hook modules need Node.js")
	}
	dir := t.TempDir()
	files, err := fs.Sub(examples.FS, "default")
	must(t, err)
	must(t, os.CopyFS(dir, files))
	u := sitDown(t, dir).presses("F5").sees("agent planner", "agent verifier").types("a theme").presses("Enter").sees("Dispatch: plan", "subject: a theme")
	u.writes("plan.md", "---\nstatus: ok\n---\n").sees("the plan is empty")
	u.submits("plan.md", plan("ok", "one")).sees("Gate: gate", "Is this the plan to build?").presses("a", "Enter")
	u.sees("Dispatch: build").submits("build.1.md", plan("ok", ""))
	u.sees("Dispatch: verify").submits("verify.1.md", plan("pass", "")).seesRunEnd(engine.StatusOK)
}

func guardedBy(script string) string {
	return strings.Replace(externalLoop, "{ headings: [Steps] }", "{ cmd: '"+script+"' }", 1)
}

func TestAGuardRunsOnceForEachChangeThoughItWritesFiles(t *testing.T) {
	u := atDispatch(t, guardedBy(`for d in .loopdesk/runs/*; do echo x >> $d/tally; done; echo run $(($(cat .loopdesk/runs/*/tally | wc -l))) >&2; exit 1`), Options{})
	u.writes("plan.md", plan("ok", "one")).sees("run 1").writes("other.md", "x")
	u.presses("Esc").clicks("Artifacts").sees("plan.md", "run 1").presses("F2")
	u.writes("plan.md", plan("ok", "two")).sees("run 2").presses("g").sees("run 3")
}

func TestAGuardThatRewritesItsDocumentIsNotRunForEver(t *testing.T) {
	u := atDispatch(t, guardedBy(`for f in .loopdesk/runs/*/plan.md; do echo x >> $f; done`), Options{})
	u.writes("plan.md", plan("ok", "one")).sees("changed each time that its guard ran")
	r, _ := u.latestRun()
	if text, _, err := r.Read("plan.md"); err != nil || strings.Count(text, "x") != 3 {
		t.Errorf("the document is %q, %v; want three runs of the guard", text, err)
	}
}
