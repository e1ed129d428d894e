package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
)

const briefed = `name: briefed
entry: ask
agents:
  bot: { bin: echo, new_session_args: ["{{prompt}}"] }
nodes:
  ask:
    type: prompt
    agent: bot
    prompt_file: brief.md
    next: done
  done: { type: stop }
`

func sitDownToEdit(t *testing.T, brief string) *user {
	t.Helper()
	return sitDownAgain(t, folder(t, map[string]string{"a.loop.yaml": briefed, "brief.md": brief})).sees("at most 1 agent call between human moves")
}

func sitDownAgain(t *testing.T, dir string) *user {
	t.Helper()
	u := sitDownWith(t, Options{Path: filepath.Join(dir, "a.loop.yaml"), WorkDir: dir}, 160, 48)
	u.dir = dir
	return u
}

func (u *user) opensBrief() *user {
	u.t.Helper()
	return u.presses("Ctrl-O").sees("used by the loop").types("brief").presses("Enter").sees("▸brief.md")
}

func (u *user) findsOnDisk(name, want string) *user {
	u.t.Helper()
	return u.until(name+" to hold "+want, func() bool {
		data, _ := os.ReadFile(filepath.Join(u.dir, name))
		return string(data) == want
	})
}

func (u *user) overwritesBrief(text string) *user {
	u.t.Helper()
	must(u.t, os.WriteFile(filepath.Join(u.dir, "brief.md"), []byte(text), 0o600))
	return u
}

func TestQuittingAsksAboutEachUnsavedFile(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").types("# ").opensBrief().types("Oh ").sees("a.loop.yaml ●", "brief.md ●")
	u.clicks("a.loop.yaml").sees("# name: briefed").presses("Ctrl-B", "Enter").sees("Oh Hello")
	u.presses("Ctrl-Q").sees("a.loop.yaml has changes").presses("Down", "Enter").sees("brief.md has changes").presses("Enter")
	<-u.ended
	u.findsOnDisk("a.loop.yaml", briefed).findsOnDisk("brief.md", "Oh Hello\n")
}

func TestUnsavedPromptFileIsCheckedUntilItIsClosed(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").opensBrief().types("{{nodes.nobody.stdout}}").sees("✗ brief.md:1:", "Problems ✗ 1")
	u.presses("Ctrl-W").sees("brief.md has changes").presses("Down", "Enter").sees("prompt_file").seesNo("✗")
	u.overwritesBrief("{{nodes.nobody.stdout}}").sees("✗")
}

func TestRunningSavesTheFilesThatTheLoopNames(t *testing.T) {
	sitDownToEdit(t, "Hello\n").opensBrief().types("Oh ").presses("F5").findsOnDisk("brief.md", "Oh Hello\n")
}

func TestFindAndReplace(t *testing.T) {
	u := sitDownToEdit(t, "cat Cat\n日本 cat\n").opensBrief()
	u.presses("Ctrl-F").types("ca").sees("1 of 3").types("x").sees("no match").presses("Backspace").types("t")
	u.presses("Enter").sees("2 of 3").presses("Up", "Up").sees("3 of 3").presses("Alt-c").sees("2 of 2")
	u.presses("Tab").types("dog").presses("Enter").sees("日本 dog", "1 of 1")
	u.presses("Alt-c", "Alt-a").sees("dog dog", "replaced 2").presses("Esc", "Ctrl-Z", "Ctrl-S").findsOnDisk("brief.md", "cat Cat\n日本 dog\n")
}

func TestGoToLineCommentAndIndent(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").presses("Ctrl-G").types("x").presses("Enter").sees("is not a line number")
	u.presses("Backspace").types("3").presses("Enter", "Shift-Down", "Shift-Down", "Ctrl-_", "Tab").sees("3   # agents:", "4   #   bot:")
	u.presses("Ctrl-G").types("9:5").presses("Enter").sees(" 9:5 ")
}

func TestProseWraps(t *testing.T) {
	sitDownToEdit(t, strings.Repeat("word ", 60)+"finis\n").opensBrief().sees("finis").presses("Alt-z").seesNo("finis")
}

func TestMouseSelectsWideAndCombinedCharactersWhole(t *testing.T) {
	u := sitDownToEdit(t, "ab 日本e\u0301z\n").opensBrief()
	frame, _ := u.screen.frame()
	before, _, _ := strings.Cut(frame, "ab 日")
	x, y := len([]rune(before[strings.LastIndexByte(before, '\n')+1:])), strings.Count(before, "\n")
	u.send(tcell.NewEventMouse(x+6, y, tcell.Button1, tcell.ModNone))
	u.send(tcell.NewEventMouse(x+8, y, tcell.Button1, tcell.ModNone))
	u.send(tcell.NewEventMouse(x+8, y, tcell.ButtonNone, tcell.ModNone))
	u.types("-").presses("Ctrl-S").findsOnDisk("brief.md", "ab 日-z\n")
}

func TestChangeOnDiskReloadsOrAsks(t *testing.T) {
	u := sitDownToEdit(t, "Hello\n").opensBrief().overwritesBrief("Second\n").sees("1 Second")
	u.types("My ").presses("Alt-2").sees("▸ Graph").overwritesBrief("Third\n").sees("Load the file", "My Second")
	u.presses("Enter").sees("Third").presses("Alt-1", "Ctrl-Z").sees("My Second")
	u.overwritesBrief("Fourth\n").sees("changed on disk").presses("Ctrl-S").sees("Overwrite it").presses("Down", "Enter")
	u.findsOnDisk("brief.md", "My Second\n")
	must(t, os.Remove(filepath.Join(u.dir, "brief.md")))
	u.sees("deleted on disk").presses("Ctrl-S").findsOnDisk("brief.md", "My Second\n")
}

func TestOwnEditorGetsTheSavedText(t *testing.T) {
	t.Setenv("VISUAL", "echo outside >>")
	u := sitDownToEdit(t, "Hello\n").opensBrief().types("Oh ").presses("Ctrl-E").sees("2 outside").findsOnDisk("brief.md", "Oh Hello\noutside\n")
	t.Setenv("VISUAL", "false")
	u.presses("Ctrl-E").sees(`The editor "false" failed`)
}

func TestUnsavedTextIsOfferedNextTime(t *testing.T) {
	dir := folder(t, map[string]string{"a.loop.yaml": briefed, "brief.md": "Hello\n"})
	t.Run("the terminal closes", func(t *testing.T) { sitDownAgain(t, dir).types("#mine ").sees("#mine name") })
	sitDownAgain(t, dir).sees("Recover unsaved text").presses("Enter").sees("#mine name", "●").presses("Ctrl-S").findsOnDisk("a.loop.yaml", "#mine "+briefed)
}

func TestUnsavedHookIsChecked(t *testing.T) {
	hooked := strings.Replace(briefed, "    next:", "    on_enter: ./gate.mjs#onEnter\n    next:", 1)
	u := sitDownAgain(t, folder(t, map[string]string{"a.loop.yaml": hooked, "brief.md": "Hello\n", "gate.mjs": "export const onEnter = () => []\n"}))
	u.sees("at most 1").presses("Ctrl-O").sees("used by the loop").types("gate").presses("Enter").sees("▸gate.mjs")
	u.presses("Ctrl-_").sees("// export", "Problems ✗ 1").presses("Ctrl-Z").seesNo("✗")
}
