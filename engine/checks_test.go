package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func needNode(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil && os.Getenv("LOOPDESK_NO_SKIP") == "" {
		t.Skip("hook modules need Node.js")
	}
}

// checked starts a loop with that check in one place, opens its dispatch and writes its document.
func checked(t *testing.T, place, check string, files map[string]string) (*engine.Run, string, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a földer")
	must(t, os.Mkdir(dir, 0o700))
	for name, text := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	text := `
name: checked
entry: write
PREFLIGHT: CHECK
agents: { me: { external: true } }
questions: { file: "Q-{n}.md", ON_ANSWER: CHECK }
artifacts: { doc: { file: doc.md, GUARD: CHECK } }
nodes:
  write: { type: prompt, agent: me, writes: doc, outcomes: { ok: ask, asks: { ask: write } } }
  ask: { type: gate, freezes: [doc], on: { approve: done, reject: write }, ON_ENTER: CHECK }
  done: { type: stop }
`
	text = strings.Replace(text, strings.ToUpper(place)+": CHECK", place+": "+check, 1)
	text = strings.NewReplacer("PREFLIGHT: CHECK", "", ", ON_ANSWER: CHECK", "", ", GUARD: CHECK", "", ", ON_ENTER: CHECK", "").Replace(text)
	r, err := engine.Start(t.Context(), compile(t, dir, text), engine.StartOptions{WorkDir: dir})
	if err != nil {
		return nil, dir, err
	}
	_, err = r.Next(t.Context(), engine.DriveOptions{})
	put(t, r, "doc.md", "---\nstatus: ok\n---\n")
	return r, dir, err
}

func put(t *testing.T, r *engine.Run, file, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(r.Dir(), file), []byte(text), 0o600))
}

func TestWhatAGuardReturnsDecidesTheOutcome(t *testing.T) {
	needNode(t)
	files := map[string]string{
		"word.ts": "export enum Word { Fine = 'ok' }",
		"h.mts": `import { Word } from './word.ts';
import type { Guard } from '@push-based/iterward';
export const chatty: Guard = async () => { console.log('{"status":"no"}'); setInterval(() => {}, 99); return { status: Word.Fine } };
export const here = () => ({ errors: [decodeURI(import.meta.url).split('/').slice(-2).join('/')] });
export const told = (path, c) => ({ errors: [[path === c.dispatch.document, c.event, c.dispatch.id, c.run.status, c.runDir.startsWith(c.root)].join()] });
export const silent = () => {};`,
	}
	for check, want := range map[string]string{
		`"./h.mts#chatty"`: "ok",
		`"./h.mts#here"`:   "refused a földer/h.mts",
		`"./h.mts#told"`:   "refused true,result,1,write,true",
		`"./h.mts#silent"`: "unusable doc.md § status: the guard found none; it is one of ok, asks",
		`{ cmd: 'grep -q \"event\": && grep -q status "$LOOP_FILE" && printf "noise\nok\r\n\n"' }`: "ok",
		`{ cmd: "echo one; echo two >&2; exit 1" }`:                                                "refused one two",
	} {
		r, _, err := checked(t, "guard", check, files)
		must(t, err)
		v, _, err := r.Result(t.Context(), 1)
		must(t, err)
		if got := strings.Join(append([]string{v.Outcome}, v.Problems...), " "); got != want {
			t.Errorf("%s: got %q, want %q", check, got, want)
		}
	}
}

func TestABrokenCheckRefusesAndLeavesTheRunAsItWas(t *testing.T) {
	needNode(t)
	files := map[string]string{"h.mts": `type T = 1;
export function throws() { throw new Error('no luck') }
export function exits() { process.exit(0) }
export const unsettled = () => new Promise(() => {});
export const list = () => ['wrong'];
export function spins() { for (;;); }`}
	for check, want := range map[string]string{
		"throws": "threw Error: no luck", "exits": "exited 0 before it returned", "unsettled": "before it returned",
		"list": "must return { status } or { errors }", "spins": "did not finish in 200ms",
	} {
		t.Run(check, func(t *testing.T) {
			if check == "spins" {
				t.Setenv("LOOPDESK_CHECK_TIMEOUT", "200ms")
			}
			r, _, err := checked(t, "guard", `"./h.mts#`+check+`"`, files)
			must(t, err)
			_, _, err = r.Result(t.Context(), 0)
			refused(t, err, want)
			if s, _ := r.Snapshot(); s.Seq != 2 || s.Phase() != engine.External {
				t.Errorf("the run has %d records and is %s", s.Seq, s.Phase())
			}
		})
	}
}

func TestAHookWithoutNodeSaysSo(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, _, err := checked(t, "preflight", `"./h.mjs#p"`, map[string]string{"h.mjs": "export const p = () => ({})"})
	refused(t, err, "needs Node.js 20.6")
}

func TestAPreflightRefusesOrWarns(t *testing.T) {
	_, dir, err := checked(t, "preflight", `{ cmd: "echo dirty tree; false" }`, nil)
	refused(t, err, "dirty tree")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("the refusal left %v", left)
	}
	r, _, err := checked(t, "preflight", `{ cmd: "echo old branch" }`, nil)
	must(t, err)
	if s, _ := r.Snapshot(); !slices.Equal(s.Warnings, []string{"old branch"}) {
		t.Errorf("the warnings are %q", s.Warnings)
	}
}

func TestAnEntryCheckSendsTheDocumentBack(t *testing.T) {
	needNode(t)
	r, _, err := checked(t, "on_enter", `"./h.js#enter"`, map[string]string{"h.js": "export const enter = (c) => [[c.from, c.to, c.human, c.dispatch.name].join()]"})
	must(t, err)
	v, s, err := r.Result(t.Context(), 0)
	must(t, err)
	if v.Outcome != "refused" || !slices.Equal(s.Dispatch().Fixes, []string{"write,ask,false,write"}) {
		t.Errorf("got %s, then %+v", v.Outcome, s.Dispatch())
	}
}

func TestAFailedAnswerPutsEveryQuestionBack(t *testing.T) {
	r, _, err := checked(t, "on_answer", `{ cmd: 'cat >>"$LOOP_FILE"; ! grep -o bad "$LOOP_FILE"' }`, nil)
	must(t, err)
	put(t, r, "doc.md", "---\nstatus: asks\n---\n")
	put(t, r, "Q-1.md", "One?")
	put(t, r, "Q-2.md", "Two?")
	_, _, err = r.Result(t.Context(), 0)
	must(t, err)
	_, err = r.Answer(t.Context(), engine.Answer{ID: "Q-1", Text: "good"}, engine.Answer{ID: "Q-2", Text: "bad"})
	refused(t, err, "bad")
	if text, _, _ := r.Read("Q-1.md"); text != "One?" {
		t.Errorf("Q-1.md holds %q", text)
	}
	_, err = r.Answer(t.Context(), engine.Answer{ID: "Q-1", Text: "good"})
	must(t, err)
	if text, _, _ := r.Read("Q-1.md"); !strings.Contains(text, `"option":"custom","answer":"good"`) {
		t.Errorf("Q-1.md holds %q", text)
	}
}

func TestAFinishedCallIsNotRepeatedWhenItsGuardBreaks(t *testing.T) {
	p := newPlay(t, `
name: a
entry: write
artifacts: { doc: { file: doc.md, guard: { cmd: "test -f mended || sleep 300; echo ok", timeout: 2s } } }
nodes:
  write: { type: command, cmd: "echo ran >>{{document}}", writes: doc, outcomes: { ok: done } }
  done: { type: stop }
`)
	p.reaches("write error")
	must(t, os.WriteFile(filepath.Join(p.dir, "mended"), nil, 0o600))
	p.reaches("write done ok")
	if text, _, _ := p.Read("doc.md"); text != "ran\n" {
		t.Errorf("the document holds %q", text)
	}
}
