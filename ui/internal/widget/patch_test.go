package widget

import (
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/themes"
)

func TestAPatchIsColouredByWhereALineStands(t *testing.T) {
	lines := Row{
		{themes.Text, " a | 2 +-"},
		{themes.Title, "diff --git a/a b/a"},
		{themes.Dim, "--- a/a"},
		{themes.Accent, "@@ -1 +1 @@"},
		{themes.DiffRemoved, "--- a rule"},
		{themes.DiffAdded, "+++ more"},
		{themes.Title, "diff --git a/b b/b"},
		{themes.Dim, "+++ b/b"},
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line.Text + "\n")
	}
	rows := Patch(text.String(), 40)
	for i, want := range lines {
		if rows[i][0] != want {
			t.Errorf("row %d is %v, want %v", i, rows[i], want)
		}
	}
}
