package observe

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
)

// otelEnv reads the kinds of value that OTEL_* variables have. An empty variable counts as unset.
// Its warnings name a variable but never its value, which may be secret.
type otelEnv struct {
	get  func(name string) string
	warn func(problem string)
}

func (e otelEnv) value(name string) string { return strings.TrimSpace(e.get(name)) }

func (e otelEnv) word(name string) string { return strings.ToLower(e.value(name)) }

// exporterVariable returns the name of the variable that sets an option: the one for traces if it is set, or else the general one.
func (e otelEnv) exporterVariable(option string) string {
	if name := "OTEL_EXPORTER_OTLP_TRACES_" + option; e.value(name) != "" {
		return name
	}
	return "OTEL_EXPORTER_OTLP_" + option
}

// choice returns which of the words a variable holds. The first is the default.
func (e otelEnv) choice(name string, words ...string) string {
	word := cmp.Or(e.word(name), words[0])
	if !slices.Contains(words, word) {
		e.warn(name + " is not one of " + strings.Join(words, ", "))
		return words[0]
	}
	return word
}

// timeout reads a number of milliseconds, of which 0 means no limit.
func (e otelEnv) timeout(name string, fallback time.Duration) time.Duration {
	if e.value(name) == "" {
		return fallback
	}
	millis, err := strconv.ParseUint(e.value(name), 10, 32)
	if err != nil {
		e.warn(name + " is not a whole number of milliseconds")
		return fallback
	}
	return time.Duration(cmp.Or(millis, math.MaxUint32)) * time.Millisecond
}

// share reads a number from 0 to 1. The default is 1.
func (e otelEnv) share(name string) float64 {
	share, err := strconv.ParseFloat(cmp.Or(e.value(name), "1"), 64)
	if err == nil && share >= 0 && share <= 1 {
		return share
	}
	e.warn(name + " is not a number from 0 to 1")
	return 1
}

// pairs reads a list such as a=1,b=two%20words.
func (e otelEnv) pairs(name string) map[string]string {
	all := map[string]string{}
	for pair := range strings.SplitSeq(e.value(name), ",") {
		key, escaped, found := strings.Cut(pair, "=")
		key = strings.TrimSpace(key)
		value, err := url.PathUnescape(strings.TrimSpace(escaped))
		switch {
		case key == "" && !found:
		case key == "" || !found || err != nil:
			e.warn(name + " holds an entry that is not key=value with a percent-encoded value")
		default:
			all[key] = value
		}
	}
	return all
}
