package limit

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// recentlyPassed is how long after a time of day, such as 3pm, it still means today rather than tomorrow.
const recentlyPassed = 15 * time.Minute

// atoi returns 0 if s is not a number.
func atoi(s string) int {
	n, _ := strconv.Atoi(s)
	return n
}

// locationNamed returns the time zone with that name, or that of now if there is none.
func locationNamed(name string, now time.Time) *time.Location {
	if loc, err := time.LoadLocation(name); err == nil && name != "" {
		return loc
	}
	return now.Location()
}

// resetFromText finds the reset time in a message that matched a default pattern. It returns zero if there is none.
func resetFromText(text string, now time.Time) time.Time {
	find := func(pattern string) []string { return regexp.MustCompile("(?i)" + pattern).FindStringSubmatch(text) }
	if m := find(`reached\|(\d{10})`); m != nil {
		return time.Unix(int64(atoi(m[1])), 0)
	}
	if m := find(`reset at (\d{4}-\d\d-\d\d[ T][\d:.]+(?:Z|[+-][\d:]+)?)`); m != nil {
		return parseISOTime(strings.TrimSuffix(m[1], "."), now.Location())
	}
	if m := find(`(?:again in|reset in|reset after|retry after|retry(?:ing)? in) ((?:[\d.]+ ?[a-z]+[ ,]*)+)`); m != nil {
		return now.Add(parseDuration(m[1]))
	}
	m := find(`(?:resets|reset at|again at) (?:([a-z]{3})[a-z]* (\d{1,2})(?:st|nd|rd|th)?(?:,? (\d{4}))?(?:,| at)? ?)?` +
		`(?:(\d{1,2})(?::(\d\d))?[\s\x{202f}]?([ap]m)?)?(?: \(([\w/+-]+)\))?`)
	if m == nil || m[1] == "" && m[4] == "" {
		return time.Time{}
	}
	loc, hour := locationNamed(m[7], now), hour24(atoi(m[4]), m[6])
	month, err := time.Parse("Jan", m[1])
	if err != nil {
		return nextTimeOfDay(now.In(loc), hour, atoi(m[5]))
	}
	at := time.Date(cmp.Or(atoi(m[3]), now.In(loc).Year()), month.Month(), atoi(m[2]), hour, atoi(m[5]), 0, 0, loc)
	if m[3] == "" && at.Before(now.AddDate(0, -6, 0)) {
		at = at.AddDate(1, 0, 0)
	}
	return at
}

// parseDuration reads durations such as "5 days 22 hours" and "8h44m7s".
func parseDuration(text string) time.Duration {
	units := map[string]time.Duration{"d": 24 * time.Hour, "h": time.Hour, "m": time.Minute, "s": time.Second, "ms": time.Millisecond}
	var total time.Duration
	for _, m := range regexp.MustCompile(`([\d.]+) ?(ms|[dhms])`).FindAllStringSubmatch(strings.ToLower(text), -1) {
		if amount, err := strconv.ParseFloat(m[1], 64); err == nil {
			total += time.Duration(amount * float64(units[m[2]]))
		}
	}
	return total
}

func hour24(hour int, amPM string) int {
	switch strings.ToLower(amPM) {
	case "am":
		return hour % 12
	case "pm":
		return hour%12 + 12
	}
	return hour
}

// nextTimeOfDay returns the next time that the clock shows hour:minute, or the last one if it has only recently passed.
func nextTimeOfDay(now time.Time, hour, minute int) time.Time {
	for day := now.Day() - 1; ; day++ {
		if at := time.Date(now.Year(), now.Month(), day, hour, minute, 0, 0, now.Location()); now.Sub(at) < recentlyPassed {
			return at
		}
	}
}

func parseISOTime(text string, loc *time.Location) time.Time {
	text = strings.Replace(text, " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if at, err := time.ParseInLocation(layout, text, loc); err == nil {
			return at
		}
	}
	return time.Time{}
}

// resetFromGroups reads the reset time from the groups that a user's pattern captured.
func resetFromGroups(p loop.LimitPattern, match []string, now time.Time) time.Time {
	groups := match[1:]
	if p.Groups != nil {
		groups = nil
		for _, g := range p.Groups {
			groups = append(groups, match[g])
		}
	}
	text, loc := strings.TrimSpace(strings.Join(groups, " ")), locationNamed(p.Zone, now)
	clock := regexp.MustCompile(`(?i)^(\d{1,2})(?:[: ]+(\d\d))?\s*([ap]m)?`).FindStringSubmatch(text)
	switch {
	case p.Format == "iso8601":
		return parseISOTime(text, loc)
	case p.Format == "duration_minutes" && text != "":
		return now.Add(parseDuration(strings.Fields(text)[0] + "m"))
	case strings.HasPrefix(p.Format, "clock_") && clock != nil:
		return nextTimeOfDay(now.In(loc), hour24(atoi(clock[1]), clock[3]), atoi(clock[2]))
	}
	return time.Time{}
}
