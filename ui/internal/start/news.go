package start

import (
	"fmt"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/runs/lastlook"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// newsSection counts the runs that have finished since the user last read the report, and leads to that report.
// It asks git nothing, so that the start screen is not held up.
func (s *Screen) newsSection(listed []engine.Listing) section {
	lastLook := lastlook.Read(s.RunsDir)
	var good, bad int
	for _, l := range listed {
		switch snap := l.Snapshot; {
		case l.Err != nil || snap.Parent != nil || !snap.Finished() || snap.UpdatedAt.Before(lastLook):
		case snap.End.Status == engine.StatusOK:
			good++
		default:
			bad++
		}
	}
	if good+bad == 0 {
		return section{}
	}
	mark := widget.Span{Role: themes.OK, Text: "✓"}
	if bad > 0 {
		mark = widget.Span{Role: themes.Error, Text: "✗"}
	}
	return section{"Since you last looked", []entry{{mark, dialog.Choice{
		Name:   widget.Count(good+bad, "run") + " ended",
		Detail: display.Join(", ", counted(good, "ok"), counted(bad, "not ok")) + " · read the report",
		Do:     func() { s.ShowNews(lastLook) },
	}}}}
}

func counted(n int, words string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprint(n, " ", words)
}
