package artifacts

import (
	"slices"
	"testing"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func TestOnlyMarkdownIsRendered(t *testing.T) {
	for file, want := range map[string]widget.Span{
		"plan.md":   {Role: themes.Heading, Text: "Plan"},
		"plan.yaml": {Role: themes.Comment, Text: "# Plan"},
	} {
		p := page{text: "# Plan\n"}
		p.document.File = file
		if rows := p.rows(40); !slices.Contains(slices.Concat(rows...), want) {
			t.Errorf("%s is shown as %v, which lacks %v", file, rows, want)
		}
	}
}
