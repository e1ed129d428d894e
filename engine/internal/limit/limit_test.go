package limit

import (
	"testing"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// noon is 11:00 UTC on a machine in Paris.
func noon() time.Time {
	paris, _ := time.LoadLocation("Europe/Paris")
	return time.Date(2026, 12, 25, 12, 0, 0, 0, paris)
}

// check wants a reset time in UTC, "wait" for a limit with none, or "" for no limit.
func check(t *testing.T, rules *loop.RateLimit, text, want string) {
	t.Helper()
	hit, found, err := Detect(rules, text, noon())
	got := ""
	if found {
		got = hit.Until.UTC().Format("2006-01-02 15:04")
		if hit.Until.IsZero() {
			got = "wait"
		}
	}
	if got != want || err != nil {
		t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
	}
}

func TestDefaultWordings(t *testing.T) {
	for text, want := range map[string]string{
		"Claude AI usage limit reached|1798221600":                                             "2026-12-25 18:00",
		"Claude usage limit reached. Your limit will reset at 3pm (America/Bogota).":           "2026-12-25 20:00",
		"Claude usage limit reached. Your limit will reset at 3pm (Etc/GMT+5).":                "2026-12-25 20:00",
		"Claude usage limit reached. Your limit will reset at 14:30":                           "2026-12-25 13:30",
		"5-hour limit reached ∙ resets 2am":                                                    "2026-12-26 01:00",
		"5-hour limit reached ∙ resets 11:55am":                                                "2026-12-25 10:55",
		"Opus weekly limit reached ∙ resets Dec 31, 9am":                                       "2026-12-31 08:00",
		"Opus weekly limit reached ∙ resets Jan 2":                                             "2027-01-01 23:00",
		"Weekly limit reached · resets 10am (Asia/Seoul) · /upgrade to Max":                    "2026-12-26 01:00",
		"You're out of extra usage · resets May 2, 2pm (Asia/Jerusalem)":                       "2027-05-02 11:00",
		"You've hit your limit · resets 3:30am (Asia/Calcutta)":                                "2026-12-25 22:00",
		"You've hit your session limit · resets 12:50am (America/Los_Angeles)":                 "2026-12-26 08:50",
		"You've hit your weekly limit · resets Dec 27 at 4:30am (Asia/Calcutta)":               "2026-12-26 23:00",
		"You've hit your Opus limit · resets Jan 1, 2027, 5:30pm (Europe/Paris)":               "2027-01-01 16:30",
		"You've hit your org's monthly usage limit":                                            "wait",
		"You've hit your monthly spend limit · raise it at claude.ai/settings/usage":           "wait",
		"API Error: Request rejected (429) · slow down":                                        "wait",
		"API Error: Server is temporarily limiting requests (not your usage limit)":            "wait",
		"API Error: Repeated 529 Overloaded errors.":                                           "wait",
		"You’ve hit your usage limit. Upgrade to Pro or try again at 7:00 PM.":                 "2026-12-25 18:00",
		"You’ve hit your usage limit. Or try again at Dec 29th, 2026 5:00 PM.":                 "2026-12-29 16:00",
		"You've hit your usage limit. Try again in 4 days 20 hours 9 minutes.":                 "2026-12-30 07:09",
		"You've hit your usage limit. Or wait for limits to reset (every 5h).":                 "wait",
		"exceeded retry limit, last status: 429 Too Many Requests":                             "wait",
		"Selected model is at capacity. Please try a different model.":                         "wait",
		"We’re currently experiencing high demand, which may cause temporary errors.":          "wait",
		"Free usage exceeded, subscribe to Go, retrying in 6h16m - attempt #1":                 "2026-12-25 17:16",
		"weekly usage limit reached. It will reset in 5 days 10 hours.":                        "2026-12-30 21:00",
		"The usage limit has been reached":                                                     "wait",
		"Usage limit reached for 5 hour. Your limit will reset at 2026-12-25 20:30:24":         "2026-12-25 19:30",
		"This request would exceed your account's rate limit.":                                 "wait",
		"[API Error: You have exhausted your daily quota on this model.]":                      "wait",
		"Slow down.\nSuggested retry after 61s.":                                               "2026-12-25 11:01",
		"You have exhausted your capacity on this model. Your quota will reset after 8h44m7s.": "2026-12-25 19:44",
		"Resource has been exhausted (e.g. check quota).":                                      "wait",
		"No capacity available for model x on the server":                                      "wait",
		"Invalid API key · Fix external API key":                                               "",
		"Credit balance is too low":                                                            "",
		"Quota exceeded. Check your plan and billing details.":                                 "",
		"Prompt is too long": "",
	} {
		check(t, &loop.RateLimit{}, text, want)
	}
}

func TestUserPatternsReplaceTheDefaults(t *testing.T) {
	l, found := loop.Parse("a.loop.yaml", []byte(`
name: a
entry: a
rate_limit:
  patterns:
    - { regex: '(\w+) until (\d+):(\d+)', reset_format: clock_hhmm, reset_groups: [2, 3], timezone: Asia/Tokyo }
    - { regex: 'back at (\d+)(?::(\d+))?([ap]m)', reset_format: clock_h12_ampm }
    - { regex: 'in (\d+) min', reset_format: duration_minutes }
    - { regex: 'from (\S+)', reset_format: iso8601 }
nodes: { a: { type: prompt, agent: claude, prompt: p, terminal: true } }
`), loop.Options{})
	if l == nil {
		t.Fatal(found)
	}
	for text, want := range map[string]string{
		"full until 21:15": "2026-12-25 12:15", "back at 12am": "2026-12-25 23:00", "back at 3:05pm": "2026-12-25 14:05",
		"in 90 min": "2026-12-25 12:30", "from 2027-01-01T00:00:00+02:00": "2026-12-31 22:00", "429 Too Many Requests": "",
	} {
		check(t, l.Agents["claude"].RateLimit, text, want)
	}
}

func TestAResetThatIsPastBacksOff(t *testing.T) {
	for earlierLimits, want := range []time.Duration{2, 4, 8, 16, 30} {
		if got := Deadline(&loop.RateLimit{DefaultWait: 30 * time.Minute}, noon(), earlierLimits, noon()).Sub(noon()); got != want*time.Minute {
			t.Errorf("after %d limits the wait is %s", earlierLimits, got)
		}
	}
}

func TestPerMinuteLimits(t *testing.T) {
	for text, want := range map[string]string{
		"stream disconnected before completion: Rate limit reached for gpt-5 on tokens per min (TPM). Please try again in 64.8s.": "2026-12-25 11:01",
		"Rate limit reached for gpt-5 on requests per min (RPM). Please try again in 120ms.":                                      "2026-12-25 11:00",
		"Your requests to gpt-5 for gpt-5 in eastus2 have exceeded token rate limit.":                                             "wait",
		"Your requests have exceeded call rate limit of your tier. Please retry after 120 seconds.":                               "2026-12-25 11:02",
		"[API Error: Resource exhausted. Please try again later.]":                                                                "wait",
		`{"code":429,"status":"RESOURCE_EXHAUSTED"}`:                                                                              "wait",
		"You exceeded your current quota. Please retry in 61.5s.":                                                                 "2026-12-25 11:01",
		"You exceeded your current quota, please check your plan and billing details.":                                            "",
		"Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 60000.":                                      "",
	} {
		check(t, &loop.RateLimit{}, text, want)
	}
}
