package display

import (
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Patch renders a diff, or the error of reading it. The rows for the likely width are made now, off the goroutine that draws.
func Patch(diff string, err error, likely int) func(width int) []widget.Row {
	switch {
	case err != nil:
		return widget.WrappedText(themes.Error, "✗ "+err.Error())
	case diff == "":
		return widget.WrappedText(themes.Dim, "No file changed.")
	}
	rows := widget.Patch(diff, likely)
	return func(width int) []widget.Row {
		if width != likely {
			rows, likely = widget.Patch(diff, width), width
		}
		return rows
	}
}
