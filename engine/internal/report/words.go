package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// join joins the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// counted returns a number with its words, or nothing for zero.
func counted(n int, words string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%d %s", n, words)
}

func duration(seconds float64) string {
	d := time.Duration(seconds * float64(time.Second))
	switch {
	case d < time.Second:
		return d.Round(time.Millisecond).String()
	case d < time.Hour:
		return d.Round(time.Second).String()
	}
	return strings.TrimSuffix(d.Round(time.Minute).String(), "0s")
}

func (s Spend) costText() string {
	if s.Tokens == 0 {
		return s.Usage().Cost()
	}
	return join(", ", s.Usage().Cost(), s.Usage().TokensText())
}

func (s Spend) callTimeText() string {
	if s.TimeIncomplete {
		return "at least " + duration(s.CallSeconds) + " in calls"
	}
	return duration(s.CallSeconds) + " in calls"
}

// TimeText says how long the run took. It adds the time in calls if waits or work side by side make that differ.
func (r Run) TimeText() string {
	const noticeable = 60 // seconds
	text := duration(r.Seconds)
	if r.TimeIncomplete {
		return "at least " + text
	}
	if max(r.Seconds-r.CallSeconds, r.CallSeconds-r.Seconds) > max(noticeable, r.Seconds/10) {
		text += " (" + r.callTimeText() + ")"
	}
	return text
}

// ItemsText counts the run's items, as "28 done, 2 given up". It is empty for a run without any.
func (r Run) ItemsText() string {
	return join(", ", counted(len(r.Done), "done"), counted(len(r.GivenUp), "given up"),
		counted(len(r.Unfinished), "unfinished"), counted(r.NotStarted, "not started"))
}

// statusesText counts runs by their labels, the most common first.
func statusesText(counts map[string]int) string {
	labels := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for i, label := range labels {
		labels[i] = counted(counts[label], label)
	}
	return strings.Join(labels, ", ")
}

func sumCounts(notes []Note) int {
	sum := 0
	for _, n := range notes {
		sum += n.Count
	}
	return sum
}

// troubleText counts the denials and the warnings.
func (r Run) troubleText() string {
	var parts []string
	if len(r.Denied) > 0 {
		parts = append(parts, plural(sumCounts(r.Denied), "denial"))
	}
	if len(r.Warnings) > 0 {
		parts = append(parts, plural(sumCounts(r.Warnings), "warning"))
	}
	return strings.Join(parts, ", ")
}
