package engine

import (
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// LoopStats sums up the recorded runs of one loop file.
type LoopStats struct {
	Runs int
	// Unreadable counts the runs in the folder that could not be read, and so may be of any loop.
	Unreadable int
	// Nodes holds each node that some run visited, by id. The file may no longer have all of them.
	Nodes map[string]NodeStats
}

// NodeStats sums up the visits of one node. The medians and the worst time are those of one visit, among the visits
// that ran to their end. The figures of a parallel or a subloop include the work of its branches or children.
type NodeStats struct {
	Visits int
	// Failures counts the visits that failed. For a gate, it counts the rejections.
	Failures int
	// MedianTime and WorstTime are time in calls, without waits. For a subloop, they are from its start to its end.
	MedianTime, WorstTime time.Duration
	// TotalCost and MedianCost are in US dollars.
	TotalCost, MedianCost float64
	// CostUnknown is set if a call reported no cost, so that both costs may be too low.
	CostUnknown bool
}

// Stats reads the runs in runsDir, and sums up those of the loop file at path. An empty runsDir is DefaultRunsDir.
// A child run counts for its own loop file. The visits that a fork took over count only for the run that made them.
func Stats(runsDir, path string) (LoopStats, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return LoopStats{}, err
	}
	listings, err := List(runsDir)
	if err != nil {
		return LoopStats{}, err
	}
	stats, samples := LoopStats{Nodes: map[string]NodeStats{}}, map[string][]visitSample{}
	for _, l := range listings {
		if l.Err != nil {
			stats.Unreadable++
		} else if sameFile(l.Snapshot.Source.Path, path) {
			stats.Runs++
			addSamples(samples, l.Snapshot.State)
		}
	}
	for id, visits := range samples {
		stats.Nodes[id] = summarize(visits)
	}
	return stats, nil
}

// sameFile reports whether two absolute paths name one file, perhaps through a link.
func sameFile(a, b string) bool {
	if a == b {
		return true
	}
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// visitSample is what one visit adds to the figures of its node.
type visitSample struct {
	time             time.Duration
	usage            Usage
	failed, complete bool
}

// addSamples adds the visits that the run made itself, under the ids of their nodes.
func addSamples(samples map[string][]visitSample, s *State) {
	inside := map[int][]*Visit{}
	for _, v := range s.Visits {
		if v.Parent > 0 {
			inside[v.Parent] = append(inside[v.Parent], v)
		}
	}
	for _, v := range s.Visits {
		if s.Fork != nil && v.Index < s.Fork.Visit || v.Parent > 0 && v.Outcome == Skipped {
			continue
		}
		sample := visitSample{
			time: v.Busy, usage: v.Usage,
			failed: v.Failed() || v.Kind == loop.Gate && v.Outcome == loop.Reject,
			// A node that routes may have an outcome of its own that is called cancelled, but a branch cannot.
			complete: !v.EndedAt.IsZero() && (v.Outcome != Cancelled || v.Parent == 0 && v.Index < len(s.Visits)),
		}
		for _, part := range inside[v.Index] {
			sample.usage = machine.Sum(sample.usage, part.Usage)
		}
		if v.Kind == loop.Parallel {
			sample.time = timeSideBySide(inside[v.Index])
		} else if v.Kind == loop.Subloop && sample.complete {
			sample.time = v.EndedAt.Sub(v.StartedAt)
		}
		samples[v.Node] = append(samples[v.Node], sample)
	}
}

// timeSideBySide returns how long at least one of the branches was in a call, taking each branch's calls to lie
// just before its end. It needs no loop, since reading many runs compiles none.
func timeSideBySide(branches []*Visit) time.Duration {
	start := func(v *Visit) time.Time { return v.EndedAt.Add(-v.Busy) }
	branches = slices.DeleteFunc(slices.Clone(branches), func(v *Visit) bool { return v.EndedAt.IsZero() })
	slices.SortFunc(branches, func(a, b *Visit) int { return start(a).Compare(start(b)) })
	var total time.Duration
	var countedUntil time.Time
	for _, v := range branches {
		if v.EndedAt.After(countedUntil) {
			total += min(v.Busy, v.EndedAt.Sub(countedUntil))
			countedUntil = v.EndedAt
		}
	}
	return total
}

func summarize(visits []visitSample) NodeStats {
	stats := NodeStats{Visits: len(visits)}
	var times []time.Duration
	var costs []float64
	for _, v := range visits {
		stats.TotalCost += v.usage.CostUSD
		stats.CostUnknown = stats.CostUnknown || v.usage.CostUnknown
		if v.failed {
			stats.Failures++
		}
		if v.complete {
			times, costs = append(times, v.time), append(costs, v.usage.CostUSD)
			stats.WorstTime = max(stats.WorstTime, v.time)
		}
	}
	stats.MedianTime, stats.MedianCost = median(times), median(costs)
	return stats
}

// median sorts the values, and returns the middle one or the mean of the middle two. It is zero for no values.
func median[T time.Duration | float64](values []T) T {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
