package observe

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// scripted is a transport that gives its answers in order, and then the last one again. Status 0 is a refused connection.
type scripted struct {
	answers []answer
	tries   int
}

func (s *scripted) RoundTrip(*http.Request) (*http.Response, error) {
	s.tries++
	a := s.answers[min(s.tries, len(s.answers))-1]
	if a.status == 0 {
		return nil, syscall.ECONNREFUSED
	}
	return &http.Response{StatusCode: a.status, Header: a.header, Body: http.NoBody}, nil
}

func scriptedSender(answers ...answer) (*sender, *scripted, request) {
	server := &scripted{answers: answers}
	r := request{method: http.MethodPost, address: &url.URL{Scheme: "http", Host: "hook.invalid"}, timeout: time.Second}
	return &sender{transport: server, deadlines: newDeadlines(), retries: webhookRetries}, server, r
}

func busy(retryAfter string) answer {
	return answer{status: http.StatusTooManyRequests, header: http.Header{"Retry-After": {retryAfter}}}
}

// The clock of synctest is simulated, and starts at midnight on 1 January 2000.
func TestRetries(t *testing.T) {
	const s = time.Second
	ok, down := answer{status: 200}, answer{status: 503}
	skewed := busy("Mon, 01 Jan 1990 00:00:09 GMT")
	skewed.header.Set("Date", "Mon, 01 Jan 1990 00:00:00 GMT")
	for name, c := range map[string]struct {
		answers     []answer
		closing     closeLimits
		least, most time.Duration
		failure     string
	}{
		"backoff":                    {answers: []answer{down, {}, {status: 408}, ok}, least: 1750 * time.Millisecond, most: 2200 * time.Millisecond},
		"seconds":                    {answers: []answer{busy("40"), ok}, least: 40 * s, most: 40 * s},
		"date":                       {answers: []answer{busy("Sat, 01 Jan 2000 00:00:07 GMT"), ok}, least: 7 * s, most: 7 * s},
		"date on another clock":      {answers: []answer{skewed, ok}, least: 9 * s, most: 9 * s},
		"nonsense":                   {answers: []answer{busy("NaN"), busy("-4"), ok}, least: s / 2, most: s},
		"too long":                   {answers: []answer{busy("1e300"), ok}, failure: "429"},
		"refused for good":           {answers: []answer{{status: 404}, ok}, failure: "404"},
		"never back":                 {answers: []answer{{}}, least: 20 * s, most: 60 * s, failure: "connection refused"},
		"asked while closing":        {answers: []answer{busy("30"), ok}, closing: normalClose(), least: 30 * s, most: 30 * s},
		"asked beyond the close":     {answers: []answer{busy("31"), ok}, closing: normalClose(), failure: "429"},
		"down while closing":         {answers: []answer{down}, closing: normalClose(), least: 5 * s, most: 10 * s, failure: "503"},
		"down after an interrupt":    {answers: []answer{down}, closing: interruptedClose(), most: 2 * s, failure: "503"},
		"zero seconds does not spin": {answers: []answer{busy("0"), busy("0"), ok}, least: s / 2, most: s},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				sender, _, r := scriptedSender(c.answers...)
				defer sender.deadlines.expire()
				if c.closing.all > 0 {
					sender.deadlines.shorten(c.closing)
				}
				began := time.Now()
				_, err := sender.send(t.Context(), r, time.Minute)
				if took := time.Since(began); took < c.least || took > c.most {
					t.Errorf("took %s, want %s to %s", took, c.least, c.most)
				}
				if (err == nil) != (c.failure == "") || err != nil && !strings.Contains(err.Error(), c.failure) {
					t.Errorf("got %v, want %q", err, c.failure)
				}
			})
		})
	}
}

func TestRetryAfterHoldsForTheNextRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sender, server, r := scriptedSender(busy("120"), answer{status: 200})
		began := time.Now()
		_, first := sender.send(t.Context(), r, time.Minute)
		_, second := sender.send(t.Context(), r, time.Minute)
		_, third := sender.send(t.Context(), r, time.Hour)
		if first == nil || !errors.Is(second, first) || third != nil || server.tries != 2 || time.Since(began) != 2*time.Minute {
			t.Errorf("got %v, %v and %v in %d tries and %s", first, second, third, server.tries, time.Since(began))
		}
	})
}

func TestClosingCutsALongWaitShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		sender, _, r := scriptedSender(busy("600"))
		defer sender.deadlines.expire()
		time.AfterFunc(time.Second, func() { sender.deadlines.shorten(normalClose()) })
		began := time.Now()
		if _, err := sender.send(t.Context(), r, time.Hour); err == nil || time.Since(began) != time.Second {
			t.Errorf("got %v after %s", err, time.Since(began))
		}
	})
}
