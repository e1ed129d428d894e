// Package display turns runs and visits into the styled text and the graph overlay that the tabs and dialogs share.
package display

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

// Duration writes a length of time as 5s, 2m05s or 1h02m.
func Duration(d time.Duration) string {
	seconds := int(d.Seconds())
	switch {
	case seconds >= 3600:
		return fmt.Sprintf("%dh%02dm", seconds/3600, seconds/60%60)
	case seconds >= 60:
		return fmt.Sprintf("%dm%02ds", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%ds", seconds)
}

// Age is like Duration, but counts in days from two days on.
func Age(d time.Duration) string {
	if days := int(d.Hours() / 24); days > 1 {
		return fmt.Sprint(days, "d")
	}
	return Duration(max(d, 0))
}

// Tokens writes a count briefly, followed by unit. It is empty for zero.
func Tokens(n int64, unit string) string {
	switch {
	case n >= 1_000_000:
		return fmt.Sprintf("%.1fM%s", float64(n)/1e6, unit)
	case n >= 1000:
		return fmt.Sprintf("%dk%s", n/1000, unit)
	case n > 0:
		return fmt.Sprintf("%d%s", n, unit)
	}
	return ""
}

// Join joins the parts that are not empty.
func Join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// ShortCost writes a cost for a narrow column.
func ShortCost(u engine.Usage) string {
	return strings.TrimPrefix(strings.Replace(u.Cost(), "at least ", "≥", 1), "cost ")
}

// TokensOf is Tokens for all of a usage, marked if some may be missing.
func TokensOf(u engine.Usage, unit string) string {
	text := Tokens(u.Tokens(), unit)
	if u.Incomplete && text != "" {
		return "≥" + text
	}
	return text
}
