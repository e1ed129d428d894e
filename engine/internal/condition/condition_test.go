package condition_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/condition"
)

// evaluate returns "true", "false", or the message of a problem or an error.
func evaluate(text string) string {
	values := map[string]any{
		"v.n": 8, "v.half": 0.5, "v.yes": true, "v.word": "high", "v.sign-off.ok": true, "v.a.b.0": 1,
		"v.list": []any{map[string]any{"level": "low"}, map[string]any{"level": "high"}}, "v.long": slices.Repeat([]any{1}, 10_000),
	}
	c, p := condition.Parse(text, []string{"v"})
	if p == nil {
		p = c.Compile(slices.Repeat([]condition.Type{condition.JSON}, len(c.Names)))
	}
	if p != nil {
		return p.Message + " at " + c.Slice(p.Range)
	}
	holds, err := c.Holds(func(i int) (condition.Value, error) {
		var words []string
		for _, w := range c.Names[i].Words {
			words = append(words, w.Text)
		}
		data := values[strings.Join(words, ".")]
		if data == nil && !c.Names[i].Optional {
			return condition.Value{}, errors.New("missing")
		}
		return condition.Value{Data: data, Text: fmt.Sprint(data)}, nil
	})
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(holds)
}

func TestConditionsGiveAnAnswerOrAReason(t *testing.T) {
	nested := func(list string) string {
		return strings.Repeat("all("+list+", ", 12) + "true" + strings.Repeat(")", 12)
	}
	for text, want := range map[string]string{
		`v.n >= 8 && v.half < 1 && v.n - 1 == 7 && v.n % 2 == 0`:     "true",
		`v.sign-off.ok && v["sign-off"].ok && v?.['sign-off']?.ok`:   "true",
		`v.a.b[0] == v.a.b.0 and v.n in 1..v.n`:                      "true",
		`any(v.list, .level == "high") && v.list[-1].level != "v.n"`: "true",
		`count(v.list, {#.v == nil}) == 2 // it's v.gone`:            "true",
		`v.word matches "^h" && not (v.word contains "x")`:           "true",

		`v.gone == 1`:                     "missing",
		`!v.gone`:                         "missing",
		`v.yes || v.gone`:                 "true",
		`(v.gone ?? v.lost ?? 0) > 3`:     "false",
		`v.gone != nil && v.gone > 3`:     "false",
		`v?.gone == true`:                 "false",
		`v?.gone`:                         "it gives nil, not true or false (v?.gone is missing)",
		`!v?.gone`:                        "found nil where true or false is needed",
		`v?.gone || true`:                 "found nil where true or false is needed",
		`v?.gone > 3`:                     "invalid operation: nil > int",
		`v.word > 3`:                      `invalid operation: string > int (v.word is the text "high")`,
		`v.yes && v.n`:                    "it gives a number, not true or false",
		`v.n ? true : false`:              "found a number where true or false is needed",
		`all(v.list, .level)`:             "found text where true or false is needed",
		`any(v.list, .gone)`:              "found nil where true or false is needed",
		`int(v.word) > 3`:                 "invalid operation: int(high)",
		`v.word matches "("`:              "error parsing regexp",
		`v.word.trim() == ""`:             "a value has no methods",
		`$env != nil`:                     `unknown name "$env"`,
		`date("2020-01-01") != nil`:       `a condition has no function "date" at date`,
		`repeat("x", 9) == ""`:            `a condition has no function "repeat" at repeat`,
		`len(1..2000000000) > 0`:          "memory budget exceeded",
		nested("1..9"):                    "memory budget exceeded",
		nested("[1, 2, 3, 4, 5, 6, 7]"):   "memory budget exceeded",
		nested(`split("abcdefghi", "")`):  "memory budget exceeded",
		`all(v.long, # in v.long)`:        "it reads more than the limit",
		strings.Repeat("(", 5000) + "v.n": "the condition is longer than the limit",
	} {
		if got := evaluate(text); !strings.HasPrefix(got, want) {
			t.Errorf("%.80s gives %.200q, want %q", text, got, want)
		}
	}
}

func FuzzConditionsNeverPanic(f *testing.F) {
	for _, seed := range []string{`v["`, `v?.`, `v?.[`, `{{`, `"{{v}}`, `'\`, `/*`, `v.n =`, `=`, `é.v`, "\xff", `v..`, `// only`, ` `, `#`, `.x`, `v()`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if evaluate(text) == "" {
			t.Errorf("%q gives neither an answer nor a reason", text)
		}
	})
}
