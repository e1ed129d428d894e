package results

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/runs/display"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func (c *Controller) showStats() {
	path := c.host.LoopPath()
	c.prepare("Reading the runs of this loop", "There are no statistics", func(context.Context) (func(), error) {
		stats, err := engine.Stats(c.tracker.Folders.Runs, path)
		text := newDocument(statsMarkdown(stats))
		return func() { c.openPage("Statistics of "+filepath.Base(path), text) }, err
	})
}

// statsMarkdown lays the nodes out as a table. Those that cost and fail the most come first, since they are the ones to improve.
func statsMarkdown(stats engine.LoopStats) string {
	var text strings.Builder
	if stats.Runs == 0 {
		text.WriteString("This loop has no runs yet.\n")
	} else {
		fmt.Fprintf(&text, "These figures cover %s. Times are those of one visit, without waits.\n\n", widget.Count(stats.Runs, "run"))
		text.WriteString("| Node | Visits | Failures | Median | Worst | Cost |\n| --- | ---: | ---: | ---: | ---: | ---: |\n")
	}
	ids := slices.SortedFunc(maps.Keys(stats.Nodes), func(a, b string) int {
		x, y := stats.Nodes[a], stats.Nodes[b]
		return cmp.Or(cmp.Compare(y.TotalCost, x.TotalCost), y.Failures-x.Failures, cmp.Compare(a, b))
	})
	for _, id := range ids {
		n := stats.Nodes[id]
		cost := display.ShortCost(engine.Usage{CostUSD: n.TotalCost, CostUnknown: n.CostUnknown})
		fmt.Fprintf(&text, "| `%s` | %d | %d | %s | %s | %s |\n", id, n.Visits, n.Failures, visitTime(n.MedianTime), visitTime(n.WorstTime), cmp.Or(cost, "-"))
	}
	if stats.Unreadable > 0 {
		fmt.Fprintf(&text, "\nLeft out: %s that cannot be read.\n", widget.Count(stats.Unreadable, "run"))
	}
	return text.String()
}

func visitTime(d time.Duration) string {
	switch {
	case d == 0:
		return "-"
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	}
	return display.Duration(d)
}
