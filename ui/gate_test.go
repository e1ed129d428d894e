package ui

import (
	"slices"
	"strings"
	"testing"
)

func TestAnApprovalIsOfTheBytesOnScreen(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{}).submits("plan.md", plan("ok", "one"))
	u.sees("Good?", "Approve → work, freezes plan.md", "Reject  → plan", "Ran since").presses("a").sees("Approve:")
	u.writes("plan.md", plan("ok", "swapped")).sees("swapped", "Read it again").presses("Enter", "e").sees("Esc returns to the loop")
	u.presses("Ctrl-End").types("mine").presses("F2", "a", "Enter").sees("edits that are not saved")
	u.presses("Esc", "Esc", "Ctrl-S").sees("Saved plan.md").presses("F2").sees("Read it again", "mine").presses("a", "Enter").sees("Dispatch: work")
	r, s := u.latestRun()
	if frozen, err := r.Stored(s.Freezes["plan.md"].Hash); frozen != plan("ok", "swapped")+"mine" {
		t.Errorf("the gate froze %q, %v", frozen, err)
	}
}

func TestAGateShowsWhatChangedSinceItLastJudgedAndScrolls(t *testing.T) {
	long := strings.Repeat("\nfiller", 40) + "\nthe end"
	u := atDispatch(t, externalLoop, Options{}).submits("plan.md", plan("ok", "one"+long))
	u.sees("Gate: sign").presses("n", "End").sees("the end").presses("r").types("no").presses("Enter").sees("Note: no")
	u.submits("plan.md", plan("ok", "two"+long)).sees("since it was last judged", "two")
}

func TestSeveralQuestionsAreAnsweredTogether(t *testing.T) {
	u := atDispatch(t, externalLoop, Options{}).writes("Q-1.md", "Colour?\n\nA. red\nB. blue\n").writes("Q-2.md", "Size?\n\nA. small\n")
	u.submits("plan.md", plan("unsure", "")).sees("Question 1 of 2", "Colour?").presses("Enter").sees("Choose an option")
	u.presses("Down", "Enter").sees("Size?").types("huge").presses("Shift-Tab").sees("Colour?").presses("Down", "Enter").sees("huge")
	u.presses("Enter").sees("Send these answers?", "B. blue")
	if _, s := u.latestRun(); len(s.Pending()) != 2 {
		t.Fatalf("%d questions are pending before the answers are sent", len(s.Pending()))
	}
	_, s := u.presses("Enter").sees("Dispatch: plan").latestRun()
	var got []string
	for _, q := range s.Questions {
		got = append(got, q.Option+": "+q.Answer)
	}
	if want := []string{"B: blue", "custom: huge"}; !slices.Equal(got, want) {
		t.Errorf("the answers are %q, want %q", got, want)
	}
}
