package mockmodel

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A plan is the parsed directives of one prompt.
type plan struct {
	steps []step
	text  string
	delay time.Duration
	cut   bool
}

// A step is a tool directive (write, run, tool) or a failure.
type step struct {
	verb, arg string
	fail      *failure
}

type failure struct {
	kind, window, retryAfter string
	times                    int // 0 means always
	reset                    time.Time
}

var directiveRE = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\[\[(say|write|run|tool|slow|cut|fail)(?:\s+(.*?))?\]\]`)
})

func parsePlan(src string) (plan, error) {
	p := plan{text: "OK"}
	for _, m := range directiveRE().FindAllStringSubmatch(src, -1) {
		verb, arg := m[1], strings.TrimSpace(m[2])
		var err error
		switch verb {
		case "say":
			p.text = unescape(arg)
		case "slow":
			p.delay, err = time.ParseDuration(arg)
		case "cut":
			p.cut = true
		case "fail":
			var f *failure
			f, err = parseFailure(arg)
			p.steps = append(p.steps, step{fail: f})
		default:
			p.steps = append(p.steps, step{verb: verb, arg: arg})
		}
		if err != nil {
			return p, fmt.Errorf("%s: %w", m[0], err)
		}
	}
	return p, nil
}

func parseFailure(arg string) (*failure, error) {
	kinds := []string{"ratelimit", "limit", "overloaded", "server", "auth", "credit", "toolong"}
	words := strings.Fields(arg)
	if len(words) == 0 || !slices.Contains(kinds, words[0]) {
		return nil, fmt.Errorf("kind must be one of %v", kinds)
	}
	f := &failure{kind: words[0], window: "five_hour", reset: time.Now().Add(2 * time.Hour)}
	for _, word := range words[1:] {
		key, val, _ := strings.Cut(word, "=")
		var err error
		switch key {
		case "times":
			f.times, err = strconv.Atoi(val)
		case "retry-after":
			f.retryAfter = val
		case "window":
			f.window = val
		case "reset":
			if epoch, notInt := strconv.ParseInt(val, 10, 64); notInt == nil {
				f.reset = time.Unix(epoch, 0)
				break
			}
			var d time.Duration
			d, err = time.ParseDuration(val)
			f.reset = time.Now().Add(d)
		default:
			err = errors.New("unknown option")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", word, err)
		}
	}
	return f, nil
}

func unescape(s string) string { return strings.ReplaceAll(s, `\n`, "\n") }
