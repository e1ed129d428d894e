// Package limit recognises a rate limit in an agent's error message, and works out when it lifts.
package limit

import (
	"regexp"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// Hit is a rate limit that was found.
type Hit struct {
	Pattern string
	Text    string    // the line that matched
	Until   time.Time // zero if the text gives no time
}

// defaultPatterns returns the name and regular expression of each default pattern, the most specific first.
func defaultPatterns() [][2]string {
	return [][2]string{
		{"claude_usage_limit", `Claude (AI )?usage limit reached|(5-hour|weekly|session|Opus) limit reached|out of extra usage|You've hit your .{0,30}limit`},
		{"usage_limit", `You’ve hit your usage limit|usage limit (has been )?reached|Free usage exceeded`},
		{"quota", `exhausted your (daily quota|capacity)|Resource( has been |_| )exhausted|Suggested retry after|Please retry in \d`},
		{"claude_429", `429 Too Many Requests|Request rejected \(429\)|temporarily limiting requests|rate_limit_error|(exceeded|exceed) your [^.]{0,30}rate limit`},
		{"anthropic_overloaded", `overloaded_error|529 Overloaded|503 Service Unavailable|Error: Overloaded`},
		{"per_minute", `Rate limit (reached|exceeded|is exceeded)|exceeded [^.]{0,40}rate limit|rate_limit_exceeded`},
		{"overloaded", `model is (at capacity|overloaded)|experiencing high demand|No capacity available for model`},
	}
}

// Detect looks for a limit in the text of a failure.
func Detect(rules *loop.RateLimit, text string, now time.Time) (Hit, bool, error) {
	for _, p := range rules.Patterns {
		match, err := p.Regex.Find(text)
		if err != nil {
			return Hit{}, false, err
		}
		if match != nil {
			return Hit{Pattern: p.Name, Text: lineAt(text, strings.Index(text, match[0])), Until: resetFromGroups(p, match, now)}, true, nil
		}
	}
	if rules.Patterns != nil {
		return Hit{}, false, nil
	}
	for _, p := range defaultPatterns() {
		if at := regexp.MustCompile("(?i)" + p[1]).FindStringIndex(text); at != nil {
			return Hit{Pattern: p[0], Text: lineAt(text, at[0]), Until: resetFromText(text[at[0]:min(len(text), at[0]+600)], now)}, true, nil
		}
	}
	return Hit{}, false, nil
}

// lineAt returns the line that contains the byte offset, shortened if it is long.
func lineAt(text string, at int) string {
	const maxBytes = 240
	line, _, _ := strings.Cut(text[max(strings.LastIndexByte(text[:at], '\n')+1, at-maxBytes/2):], "\n")
	return strings.ToValidUTF8(strings.TrimSpace(line[:min(len(line), maxBytes)]), "")
}

// Deadline returns when to try again. A limit can outlast its stated reset time. If that time has
// already passed, the wait doubles with each of the earlier limits in a row.
func Deadline(rules *loop.RateLimit, reset time.Time, earlierLimits int, now time.Time) time.Time {
	switch {
	case reset.IsZero():
		return now.Add(rules.DefaultWait)
	case reset.After(now):
		return reset.Add(2 * time.Second)
	}
	return now.Add(min(rules.DefaultWait, 2*time.Minute<<min(earlierLimits, 10)))
}
