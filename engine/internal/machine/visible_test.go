package machine_test

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

func TestVisibleSpellsOutWhatCouldHideText(t *testing.T) {
	for text, want := range map[string]string{
		"rm x\rls":           `rm x\rls`,
		"ls \x1b]0;; rm x\a": `ls \x1b]0;; rm x\a`,
		"a\u202eb\u009b":     `a\u202eb\u009b`,
		"é\t'a\\b'\r\nc\n":   "é\t'a\\b'\r\nc\n",
	} {
		if got := machine.Visible(text); got != want {
			t.Errorf("%q reads %q, want %q", text, got, want)
		}
	}
}
