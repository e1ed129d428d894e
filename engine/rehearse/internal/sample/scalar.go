package sample

import (
	"encoding/json"
	"math"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode/utf8"
)

// number returns the nth multiple that the bounds allow, counted from the one nearest to zero.
func number(s schema, whole bool, nth int) string {
	step, low, high := 1.0, math.Inf(-1), math.Inf(1)
	if s.MultipleOf != nil && *s.MultipleOf > 0 {
		step = *s.MultipleOf
	}
	if s.Minimum != nil {
		low = *s.Minimum
	}
	if s.ExclusiveMinimum != nil {
		low = max(low, math.Nextafter(*s.ExclusiveMinimum, math.Inf(1)))
	}
	if s.Maximum != nil {
		high = *s.Maximum
	}
	if s.ExclusiveMaximum != nil {
		high = min(high, math.Nextafter(*s.ExclusiveMaximum, math.Inf(-1)))
	}
	n := step * (math.Ceil(max(low, 0)/step) + float64(nth))
	if n < low { // The division has rounded down.
		n += step
	}
	if n > high {
		n = step * (math.Floor(high/step) - float64(nth))
	}
	if n < low && !whole {
		n = (low + high) / 2
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// text returns a string. It is a word rather than empty, so that it shows in a later prompt.
func text(s schema, nth int) string {
	formats := map[string]string{
		"date": "2000-01-01", "time": "00:00:00Z", "date-time": "2000-01-01T00:00:00Z", "duration": "P1D",
		"email": "a@example.com", "uri": "https://example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1",
		"uuid": "00000000-0000-0000-0000-000000000000",
	}
	length := min(s.MinLength, maxLength)
	if pattern, err := syntax.Parse(s.Pattern, syntax.Perl); s.Pattern != "" && err == nil {
		var match string
		for repeats := range length + 1 {
			match = matching(pattern, repeats+nth)
			if utf8.RuneCountInString(match) >= length {
				break
			}
		}
		return match
	}
	if value, ok := formats[s.Format]; ok {
		return value
	}
	word := "text"
	if nth > 0 {
		word = strconv.Itoa(nth) + word
	}
	word += strings.Repeat("x", max(length-len(word), 0))
	if s.MaxLength != nil {
		word = word[:min(len(word), max(*s.MaxLength, 0))]
	}
	return word
}

// matching returns a text that a pattern matches, in which each repetition is made that often if it may be.
func matching(re *syntax.Regexp, repeats int) string {
	repeat := func(times int) string {
		part := matching(re.Sub[0], repeats)
		return strings.Repeat(part, min(times, maxLength/max(len(part), 1)))
	}
	switch re.Op {
	case syntax.OpLiteral:
		return string(re.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "x"
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune); i += 2 {
			if re.Rune[i+1] >= '0' || i+2 == len(re.Rune) {
				return string(min(max(re.Rune[i], '0'), re.Rune[i+1]))
			}
		}
		return ""
	case syntax.OpStar:
		return repeat(repeats)
	case syntax.OpPlus:
		return repeat(max(repeats, 1))
	case syntax.OpRepeat:
		if re.Max >= 0 {
			return repeat(min(max(repeats, re.Min), re.Max))
		}
		return repeat(max(repeats, re.Min))
	case syntax.OpCapture, syntax.OpAlternate:
		return matching(re.Sub[0], repeats)
	case syntax.OpConcat:
		var out strings.Builder
		for _, part := range re.Sub {
			out.WriteString(matching(part, repeats))
		}
		return out.String()
	default:
		return ""
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // A string cannot fail.
	return string(quoted)
}
