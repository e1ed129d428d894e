package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

// reviewedLoop's agent writes two files, and mends one line when it is given a note.
const reviewedLoop = scripted + `  one:
    type: prompt
    agent: sh
    next: test
    prompt: |
      if test -e limit.txt; then printf 'alpha\nmended\ngamma\n' > limit.txt; else printf 'alpha\nbeta\ngamma\n' > limit.txt; fi
      echo needle > other.txt
      printf 'I \033[2mwrote\033[0m **%s files**' 2
      exit # The note that follows is no script.
  test: { type: command, cmd: "true", next: sign }
  sign: { type: gate, label: "Ship it?", on: { approve: done, reject: one } }
  done: { type: stop }
`

func atReview(t *testing.T) *user {
	t.Helper()
	return sitDownWith(t, Options{Path: repository(t, reviewedLoop)}, 80, 24).presses("F5").sees("Gate: sign", "2 files")
}

func (u *user) lastComments() []engine.Comment {
	_, s := u.latestRun()
	last, _ := s.Gates["sign"].Last()
	return last.Comments
}

func (u *user) waitsForDraft(text string) *user {
	r, _ := u.latestRun()
	return u.until("the draft", func() bool {
		data, _ := os.ReadFile(r.Path("edits/review-sign.json")) // It may not be there yet.
		return strings.Contains(string(data), text)
	})
}

func TestACommentGoesBackAndStandsBesideTheFixInTheNextRound(t *testing.T) {
	u := atReview(t).sees("Ship it?", "✓ test", "I wrote 2 files").presses("r", "Enter").sees("needs a note or a comment").presses("Esc")
	u.presses("n", " ").sees("✓ limit.txt", "needle").presses(" ").sees("viewed everything", "✓ other.txt")
	u.presses("/").types("beta").presses("Enter", "c").sees("Comment on limit.txt:2").types("wrong").presses("Alt-Enter").types("word")
	u.presses("Enter", "r").sees("with 1 comment").presses("Enter").sees("round 2", "limit.txt:2  changed since", "> beta")
	if got := u.lastComments(); len(got) != 1 || got[0].Path != "limit.txt" || got[0].Line != 2 || got[0].Text != "wrong\nword" {
		t.Errorf("the comments are %+v", got)
	}
	u.sees("2 files", "✓ other.txt").seesNo("✓ limit.txt").seesNo("Not sent yet").presses("n").sees("mended", "round 1, changed since")
	u.presses("b").sees("[my last review]", "1 file +1 −1", "beta").presses("a", "Enter").seesRunEnd(engine.StatusOK)
}

func TestADraftSurvivesARestartAndADecisionMadeElsewhere(t *testing.T) {
	u := atReview(t).presses("r").types("my note").presses("Esc", "n", "C").types("half a thou").waitsForDraft("half a thou")
	r, _ := u.presses("Ctrl-Q").latestRun()
	<-u.ended
	u = sitDownWith(t, Options{Path: u.dir, Run: r.Dir()}, 120, 40).sees("Gate: sign", "Not sent yet", "my note", "half a thou")
	_, err := r.Decide(t.Context(), engine.Decision{Gate: "sign", Note: "from a shell"})
	must(t, err)
	driven(t, r)
	u.sees("Your review was not sent", "rejected sign", "waits at sign").presses("Esc", "F2")
	u.sees("round 2", "never sent", "my note", "half a thou")
}

func TestACommentIsEditedDeletedAndBroughtBack(t *testing.T) {
	u := atReview(t).clicks("limit.txt").sees("alpha").presses("/").types("alpha").presses("Enter", "Esc", "v", "Down", "c")
	u.sees("Comment on limit.txt:1-2").types("first").presses("Esc", "l").sees("Comments").presses("Enter").types(" draft").presses("Enter")
	u.sees("first draft").presses("l", "Enter", "Alt-d").seesNo("first draft").presses("u").sees("first draft").presses("r", "Enter").sees("round 2")
	if got := u.lastComments(); len(got) != 1 || got[0].EndLine != 2 || got[0].Text != "first draft" {
		t.Errorf("the comments are %+v", got)
	}
}

func TestAnApprovalOfFilesThatHaveChangedIsRefusedAndShowsTheChange(t *testing.T) {
	u := atReview(t).presses("a").types("fine").sees("Approve: fine")
	must(t, os.WriteFile(filepath.Join(u.dir, "other.txt"), []byte("slipped in\n"), 0o600))
	u.presses("Enter").sees("The decision was refused", "[what I saw]", "slipped in")
	u.presses("0").sees("files changed after it").presses("a").sees("Approve: fine").presses("Enter").seesRunEnd(engine.StatusOK)
}

func TestHelpThePaletteAndSearchWorkInAReview(t *testing.T) {
	u := atReview(t).presses("F1").sees("Help", "Comment on the whole file").presses("Esc").chooses("Search all files").sees("Search all files:")
	u.types("NEEDLE").presses("Enter").sees("2 of 2", "needle").presses("z").seesNo("Summary")
	u.presses("/").types("absent").presses("Enter").sees("No document or changed file has")
}

func TestAFurtherChoiceTakesItsValuesInAProjectWithNoGit(t *testing.T) {
	u := sitDownWith(t, Options{Path: folder(t, map[string]string{"a.loop.yaml": `name: a
entry: sign
nodes:
  sign:
    type: gate
    ask: [{ name: channel, choices: [beta, stable], default: beta }, { name: tag }]
    on: { approve: done, reject: done, later: say }
  say: { type: command, cmd: "echo got {{nodes.sign.json.channel}} {{nodes.sign.json.tag}}", terminal: true }
  done: { type: stop }
`})}, 80, 24).presses("F5").sees("Gate: sign", "later   → say", "cannot be compared").seesNo("Summary")
	u.presses("m", "Down", "Down", "Enter").sees("‹ beta ›").presses("Right").types("soon").sees("later: soon")
	u.presses("Shift-Tab").types("v2").presses("Enter").sees("got stable v2")
}

func TestUnusualFilesGetASensiblePage(t *testing.T) {
	dir := repository(t, scripted+`  one:
    type: prompt
    agent: sh
    next: sign
    prompt: |
      printf 'a\0b' > 1.bin
      head -c 5000000 /dev/zero | tr '\0' x > 2.txt
      echo 你好 > '3 名 前.txt'
      mv a.loop.yaml moved.loop.yaml
  sign: { type: gate, on: { approve: done, reject: one } }
  done: { type: stop }
`)
	u := sitDownWith(t, Options{Path: dir}, 100, 24).presses("F5").sees("Gate: sign", "4 files")
	u.presses("n").sees("1 of 4", "inary").presses("n").sees("2 of 4").presses("Enter", "n").sees("3 名 前.txt", "你好")
	u.presses("n").sees("4 of 4", "enamed")
}

func TestADamagedDraftIsKeptAside(t *testing.T) {
	u := atReview(t).presses("r").types("words").waitsForDraft("words").presses("Ctrl-Q")
	<-u.ended
	r, _ := u.latestRun()
	must(t, os.WriteFile(r.Path("edits/review-sign.json"), []byte(`{"note": "words`), 0o600))
	sitDownWith(t, Options{Path: u.dir, Run: r.Dir()}, 120, 40).sees("Gate: sign", "cannot be read")
	if kept, err := filepath.Glob(r.Path("edits/*.damaged")); len(kept) != 1 {
		t.Errorf("the files kept aside are %v, %v", kept, err)
	}
}

func TestACommentOnARemovedLineOfARenamedFileQuotesThatLine(t *testing.T) {
	dir := repository(t, scripted+`  one: { type: prompt, agent: sh, prompt: "sed 1d a.loop.yaml > b.txt; rm a.loop.yaml", next: sign }
  sign: { type: gate, on: { approve: done, reject: done } }
  done: { type: stop }
`)
	u := sitDown(t, dir).presses("F5").sees("Gate: sign").presses("/").types("name: a").presses("Enter", "c").sees("b.txt:1 (removed)")
	u.types("keep it").presses("Enter", "r", "Enter").seesRunEnd(engine.StatusOK)
	if got := u.lastComments(); len(got) != 1 || !got[0].Removed || !strings.Contains(got[0].Quote, "name: a") {
		t.Errorf("the comments are %+v", got)
	}
}
