package runs

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
)

func clock(d time.Duration) string {
	seconds := int(d.Seconds())
	switch {
	case seconds >= 3600:
		return fmt.Sprintf("%dh%02dm", seconds/3600, seconds/60%60)
	case seconds >= 60:
		return fmt.Sprintf("%dm%02ds", seconds/60, seconds%60)
	}
	return fmt.Sprintf("%ds", seconds)
}

func elapsed(snap engine.Snapshot, v *engine.Visit) time.Duration {
	switch {
	case !v.EndedAt.IsZero():
		return v.EndedAt.Sub(v.StartedAt)
	case snap.Driven && snap.End == nil:
		return time.Since(v.StartedAt)
	}
	return snap.UpdatedAt.Sub(v.StartedAt)
}

func age(d time.Duration) string {
	if days := int(d.Hours() / 24); days > 1 {
		return fmt.Sprint(days, "d")
	}
	return clock(max(d, 0))
}

func tokens(n int64, unit string) string {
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

// join leaves out the parts that are empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
