package observe

import (
	"context"
	"crypto/tls"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

const (
	firstPause   = 250 * time.Millisecond
	longestPause = 30 * time.Second
)

// sender sends the requests of one observer, and tries again after a failure that may pass.
type sender struct {
	transport http.RoundTripper
	deadlines *deadlines
	retries   func(status int) bool

	// A server's Retry-After holds for later requests too.
	notBefore time.Time
	refusal   error // the answer that came with it
}

func newSender(d *deadlines, config *tls.Config, retries func(status int) bool) *sender {
	// The transport logs stray bytes on an idle connection, and HTTP/2 errors, to the process's stderr,
	// which may be the IDE's screen. So it keeps no connection open and speaks HTTP/1.1.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, DisableKeepAlives: true, Protocols: &http.Protocols{}}
	transport.Protocols.SetHTTP1(true)
	return &sender{transport: transport, deadlines: d, retries: retries}
}

// passingError is a failure after which another try may succeed.
type passingError struct {
	error
	retryAt time.Time // zero unless the server named a time
}

// send returns the body of the server's answer, or the last failure. No try begins later than window from now.
func (s *sender) send(ctx context.Context, r request, window time.Duration) ([]byte, error) {
	giveUp := time.Now().Add(window)
	if time.Now().Before(s.notBefore) && (s.notBefore.After(giveUp) || !s.deadlines.sleep(ctx, s.notBefore, true)) {
		return nil, s.refusal
	}
	var last error
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		body, err := s.try(ctx, r)
		if err != nil && ctx.Err() != nil && last != nil {
			return nil, last
		}
		passing, ok := errors.AsType[passingError](err)
		if !ok {
			return body, err
		}
		last = err
		next := time.Now().Add(pause + rand.N(pause/4))
		asked := passing.retryAt.After(time.Now())
		if asked {
			s.notBefore, s.refusal = passing.retryAt, err
		}
		if passing.retryAt.After(next) {
			next = passing.retryAt
		}
		if next.After(giveUp) || !s.deadlines.sleep(ctx, next, asked) {
			return nil, err
		}
	}
}

// retryTime returns the time that an answer's Retry-After names, in seconds or as a date. It is zero if there is none.
func retryTime(header http.Header, now time.Time) time.Time {
	const longest = 24 * time.Hour
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return now.Add(time.Duration(min(seconds, longest.Seconds()) * float64(time.Second)))
	}
	at, err := http.ParseTime(value)
	if err != nil {
		return time.Time{}
	}
	// The date is on the server's clock, which may differ from ours.
	serverNow, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		serverNow = now
	}
	return now.Add(min(at.Sub(serverNow), longest))
}
