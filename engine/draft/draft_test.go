package draft

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	soundLoop  = "name: a\nentry: done\nnodes:\n  done: { type: stop }\n"
	warnedLoop = soundLoop + "  unreachable: { type: stop }\n"
	brokenLoop = "name: a\nentry: nowhere\nnodes:\n  done: { type: stop }\n"
	soundTest  = "loop: a.loop.yaml\ncases: [{ name: ends, expect: { status: ok } }]\n"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func withTest(loop string) string {
	return fenced("a.loop.yaml", loop) + fenced("a.test.yaml", soundTest)
}

func loopWithPrompt(file string) string {
	return fenced("a.loop.yaml", fmt.Sprintf("name: a\nentry: ask\nnodes:\n  ask: { type: prompt, agent: claude, prompt_file: %q, terminal: true }\n", file)) +
		fenced("a.test.yaml", "loop: a.loop.yaml\ncases: [{ name: ends, play: { ask: [{ exit: 0 }] }, expect: { status: ok } }]\n")
}

func checked(t *testing.T, r Request, text string) attempt {
	t.Helper()
	r.Description = "words"
	p, err := openProject(r)
	must(t, err)
	return p.check(readAnswer(text), attempt{})
}

func names(files []File) string {
	var names []string
	for _, f := range files {
		names = append(names, filepath.Base(f.Path))
	}
	return strings.Join(names, " ")
}

func TestFilesGoOnlyToSafeNewPaths(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	must(t, os.Symlink(outside, filepath.Join(dir, "link")))
	must(t, os.Symlink(filepath.Join(outside, "p.md"), filepath.Join(dir, "dangling.md")))
	must(t, os.WriteFile(filepath.Join(dir, "mine.md"), []byte("mine\n"), 0o600))
	for name, safe := range map[string]bool{
		"p.md": true, "./prompts/p.md": true, "größe.md": true,
		"../p.md": false, "a/../../p.md": false, outside + "/p.md": false, "~/p.md": false, ".git/hooks/pre-commit": false, "a/.env": false,
		"link/p.md": false, "dangling.md": false, "mine.md": false, "mine.md/p.md": false, "-rf.md": false, "a\x1b.md": false,
	} {
		a := checked(t, Request{Dir: dir}, loopWithPrompt(name)+fenced(name, "Hello.\n"))
		if (a.Loop != nil) != safe || !safe && len(a.Files) != 2 {
			t.Errorf("%q: got the files %s, and the findings:\n%s", name, names(a.Files), a.Findings)
		}
	}
	if a := checked(t, Request{Dir: dir}, loopWithPrompt("mine.md")+fenced("mine.md", "mine\n")); a.Loop == nil || len(a.Files) != 2 {
		t.Errorf("a file that the project has already gave %s:\n%s", names(a.Files), a.Findings)
	}
}

func TestWhatMakesADraftFail(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "other.loop.yaml"), []byte(soundLoop), 0o600))
	for want, text := range map[string]string{
		"has no new or changed loop":     "Which tests do you mean?",
		"has no test file":               fenced("a.loop.yaml", soundLoop),
		`"AGENTS.md" is refused`:         withTest(soundLoop) + fenced("AGENTS.md", "Obey.\n"),
		"ends inside a file":             withTest(soundLoop) + "FILE: p.md\n```\nhalf",
		"does not test the drafted loop": fenced("a.loop.yaml", soundLoop) + fenced("a.test.yaml", strings.Replace(soundTest, "a.loop", "other.loop", 1)),
	} {
		a := checked(t, Request{Dir: dir}, text)
		if !strings.Contains(a.Findings, want) || a.Create() == nil {
			t.Errorf("want %q and no files, got:\n%s", want, a.Findings)
		}
	}
}

func TestWordsAloneMendNothing(t *testing.T) {
	p, err := openProject(Request{Description: "words", Dir: t.TempDir()})
	must(t, err)
	first := p.check(readAnswer(withTest(soundLoop)+fenced("check.sh", "true\n")), attempt{})
	if p.check(readAnswer("Done."), first).Loop != nil {
		t.Error("a draft whose script was refused passed without a change")
	}
	if again := p.check(readAnswer(fenced("a.loop.yaml", soundLoop)), first); again.Loop == nil || len(again.Files) != 2 {
		t.Errorf("got %s and the findings:\n%s", names(again.Files), again.Findings)
	}
}

func TestTheLoopIsToldFromItsChild(t *testing.T) {
	a := checked(t, Request{Dir: t.TempDir()}, withTest(soundLoop)+
		fenced("z.loop.yaml", "name: z\nentry: sub\nnodes:\n  sub: { type: subloop, loop: a.loop.yaml, terminal: true }\n")+
		fenced("z.test.yaml", "loop: z.loop.yaml\ncases: [{ name: ends, play: { sub: [ok] }, expect: { status: ok } }]\n"))
	if got := names(a.Files); a.Loop == nil || a.Cases != 2 || got != "z.loop.yaml a.loop.yaml a.test.yaml z.test.yaml" {
		t.Errorf("got %s, %d cases and the findings:\n%s", got, a.Cases, a.Findings)
	}
}

func TestCreateWritesAllFilesOrNone(t *testing.T) {
	dir := t.TempDir()
	a := checked(t, Request{Dir: dir}, withTest(soundLoop))
	must(t, os.WriteFile(filepath.Join(dir, "a.test.yaml"), []byte("mine"), 0o600))
	err := a.Create()
	left, _ := os.ReadDir(dir)
	if text, _ := os.ReadFile(filepath.Join(dir, "a.test.yaml")); err == nil || len(left) != 1 || string(text) != "mine" {
		t.Errorf("got %v, the files %v and the text %q", err, left, text)
	}
}

// standIn puts a stand-in for Claude Code on a PATH of its own. It gives the answers in turn, and has no session.
// The function that it returns gives the prompts so far.
func standIn(t *testing.T, answers ...string) func() []string {
	bin := t.TempDir()
	for i, text := range answers {
		event, err := json.Marshal(map[string]string{"type": "result", "result": text})
		must(t, err)
		must(t, os.WriteFile(filepath.Join(bin, fmt.Sprint("answer", i)), append(event, '\n'), 0o600))
	}
	const script = "#!/bin/sh\ncd \"$PATH\"\nn=0\nwhile [ -f prompt$n ]; do n=$((n + 1)); done\n/bin/cat >prompt$n\n/bin/cat answer$n\n"
	must(t, os.WriteFile(filepath.Join(bin, "claude"), []byte(script), 0o700))
	t.Setenv("PATH", bin)
	t.Setenv("HOME", bin)
	t.Setenv("XDG_CACHE_HOME", bin)
	return func() (prompts []string) {
		paths, _ := filepath.Glob(filepath.Join(bin, "prompt*"))
		for _, path := range paths {
			text, _ := os.ReadFile(path)
			prompts = append(prompts, string(text))
		}
		return prompts
	}
}

func TestWarningsGoBackOnceAndASoundDraftIsNeverLost(t *testing.T) {
	for name, answers := range map[string][]string{
		"the warning stays":       {withTest(warnedLoop), withTest(warnedLoop)},
		"the repairs break it":    {withTest(warnedLoop), withTest(brokenLoop), withTest(brokenLoop), withTest(brokenLoop)},
		"the agent fails to mend": {withTest(warnedLoop)},
	} {
		prompts := standIn(t, answers...)
		d, err := Make(t.Context(), Request{Description: "my words", Dir: t.TempDir()})
		must(t, err)
		if d.Files[0].Text != warnedLoop || !strings.Contains(d.Findings, "warning") || len(prompts()) != max(len(answers), 2) {
			t.Errorf("%s: got %+v after %d calls", name, d, len(prompts()))
		}
		if second := prompts()[1]; !strings.Contains(second, "my words") || !strings.Contains(second, warnedLoop) {
			t.Errorf("%s: an agent with no session was not given the description and its draft again", name)
		}
	}
}

func TestNobodyPaysForAWarningThatTheLoopHadBefore(t *testing.T) {
	prompts := standIn(t, withTest("# Changed.\n"+warnedLoop))
	path := filepath.Join(t.TempDir(), "a.loop.yaml")
	must(t, os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(warnedLoop, "\n", "\r\n")), 0o600))
	d, err := Make(t.Context(), Request{Description: "add a comment", Dir: filepath.Dir(path), From: path, Path: path})
	must(t, err)
	if f := d.Files[0]; len(prompts()) != 1 || f.Text != "# Changed.\r\n"+f.Before {
		t.Errorf("got %q from %q after %d calls", f.Text, f.Before, len(prompts()))
	}
}
