package loop

import (
	"cmp"
	"fmt"
	"time"
	_ "time/tzdata" // A loop names the same zones on every machine.

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

const (
	defaultWaitMinutes   = 30
	defaultRetries       = 5
	defaultFallbackAfter = 10 * time.Minute
)

func rateLimitField(help string) field {
	return field{name: "rate_limit", shape: shapeObject, help: help, fields: []field{
		{name: "patterns", shape: shapeList, fallback: "the default patterns", help: "Patterns that recognise a rate limit, tried in order; they replace the default ones", elem: &field{shape: shapeObject, fields: []field{
			{name: "regex", shape: shapePattern, required: true, help: "A JavaScript regular expression"},
			{name: "name", help: "What the limit is called in records"},
			{name: "reset_format", words: []string{"clock_hhmm", "clock_h12_ampm", "duration_minutes", "iso8601"}, help: "How the groups give the reset time"},
			{name: "reset_groups", shape: shapeList, elem: &field{shape: shapeCount}, fallback: "1, 2, 3", help: "The groups that hold the reset time"},
			{name: "timezone", fallback: "local time", help: "The zone of a clock time, such as Europe/Paris"},
		}}},
		{name: "default_wait_minutes", shape: shapeAmount, fallback: "30", help: "How long to wait if the message gives no reset time"},
		{name: "fallback_after", shape: shapeDuration, fallback: "10m", help: "A longer wait hands the call to a fallback agent, if there is one"},
		{name: "max_consecutive_retries", shape: shapeCount, fallback: "5", help: "Retries in a row before the run ends with rate_limit_exhausted"},
	}}
}

// rateLimit returns an agent's rate limit rules. Each setting comes from the agent, or else from the loop, or
// else from the default.
func (c *compiler) rateLimit(a *Agent, own *tree.Value) *RateLimit {
	global := c.root.Entry("rate_limit").Value
	if own == nil && global == nil && !a.builtin() {
		return nil
	}
	setting := func(key string) *tree.Value { return cmp.Or(own.Get(key), global.Get(key)) }
	const longestWait = 365 * 24 * 60
	minutes := min(cmp.Or(amountOf(setting("default_wait_minutes")), defaultWaitMinutes), longestWait)
	rules := &RateLimit{
		DefaultWait:   time.Duration(minutes * float64(time.Minute)),
		FallbackAfter: cmp.Or(durationOf(setting("fallback_after")), defaultFallbackAfter),
		MaxRetries:    cmp.Or(countOf(setting("max_consecutive_retries")), defaultRetries),
	}
	if setting("patterns") != nil {
		rules.Patterns = []LimitPattern{}
	}
	for _, v := range setting("patterns").Elements() {
		rules.Patterns = append(rules.Patterns, c.limitPattern(v))
	}
	return rules
}

func (c *compiler) limitPattern(v *tree.Value) LimitPattern {
	p := LimitPattern{
		Name: cmp.Or(v.Get("name").String(), v.Get("regex").String()), Regex: c.pattern(v.Get("regex")),
		Format: v.Get("reset_format").String(), Zone: v.Get("timezone").String(),
	}
	for _, group := range v.Get("reset_groups").Elements() {
		p.Groups = append(p.Groups, countOf(group))
		if p.Regex != nil && countOf(group) >= len(p.Regex.re.GetGroupNumbers()) {
			c.fail(codeBadValue, c.span(group.Range), "the pattern has no group "+group.Text, "count its opening brackets from 1")
		}
	}
	if _, err := time.LoadLocation(p.Zone); err != nil {
		c.fail(codeBadValue, c.span(v.Get("timezone").Range), fmt.Sprintf("there is no time zone %q", p.Zone), "use a name such as Europe/Paris or UTC")
	}
	return p
}
