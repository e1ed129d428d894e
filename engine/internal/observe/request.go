package observe

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"time"
)

const (
	maxRedirects = 5
	maxAnswer    = 64 << 10
)

// request is what an observer sends. The errors about it never hold its address or a header, which may be secret.
type request struct {
	method  string
	address *url.URL
	header  http.Header // describes the body
	private http.Header // comes from the user, and goes only to the server that the user named
	body    []byte
	timeout time.Duration // of one try
}

// parseAddress parses an http or https URL.
func parseAddress(text string) (*url.URL, bool) {
	address, err := url.Parse(strings.TrimSpace(text))
	return address, err == nil && isHTTP(address)
}

func isHTTP(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" }

// validHeader reports whether HTTP allows a header's name and value.
func validHeader(name, value string) bool {
	badInName := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, r) }
	badInValue := func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }
	return name != "" && !strings.ContainsFunc(name, badInName) && !strings.ContainsFunc(value, badInValue)
}

// try sends a request once. It follows redirects itself, because http.Client would turn the request into a GET without a body.
func (s *sender) try(ctx context.Context, r request) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	for range maxRedirects + 1 {
		got, err := s.exchange(limited, r)
		switch {
		case err != nil && ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			return nil, networkFailure(err)
		case got.status/100 == 2:
			return got.body, nil
		}
		refusal := errors.New(strings.TrimSpace(fmt.Sprintf("the server answered %d %s", got.status, http.StatusText(got.status))))
		switch {
		case s.retries(got.status):
			return nil, passingError{refusal, retryTime(got.header, time.Now())}
		case got.status/100 != 3:
			return nil, refusal
		case !r.redirect(got):
			return nil, fmt.Errorf("%w, a redirect that is not followed; give it the final address", refusal)
		}
	}
	return nil, errors.New("the server redirects again and again; give it the final address")
}

// answer is a response that has been read.
type answer struct {
	status int
	header http.Header
	body   []byte
}

func (s *sender) exchange(ctx context.Context, r request) (answer, error) {
	out, err := http.NewRequestWithContext(ctx, r.method, r.address.String(), bytes.NewReader(r.body))
	if err != nil {
		return answer{}, err
	}
	out.Header.Set("User-Agent", "loopdesk")
	if user := r.address.User; user != nil {
		password, _ := user.Password()
		out.SetBasicAuth(user.Username(), password)
	}
	maps.Copy(out.Header, r.header)
	maps.Copy(out.Header, r.private)
	response, err := s.transport.RoundTrip(out)
	if err != nil {
		return answer{}, err
	}
	defer func() { _ = response.Body.Close() }()
	// The status says whether the request arrived, so a body that is cut short is no failure.
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	return answer{response.StatusCode, response.Header, body}, nil
}

// redirect points the request where an answer sends it, and reports whether it may be sent there.
// A 302 or 303 often leads to a login page, whose 200 would count as sent, so neither is followed.
func (r *request) redirect(got answer) bool {
	from, location := r.address, got.header.Get("Location")
	to, err := from.Parse(location)
	if err != nil || location == "" || !isHTTP(to) || from.Scheme == "https" && to.Scheme == "http" {
		return false
	}
	// With no port named, this also holds for a move from http to https.
	sameServer := strings.EqualFold(from.Host, to.Host)
	keepsMethod := got.status == http.StatusTemporaryRedirect || got.status == http.StatusPermanentRedirect
	if !keepsMethod && (got.status != http.StatusMovedPermanently || !sameServer) {
		return false
	}
	if sameServer {
		to.User = from.User
	} else {
		r.private = nil
	}
	r.address = to
	return true
}

// networkFailure says why a request got no answer, in words that name no host or port and so are the same each time.
func networkFailure(err error) error {
	var timeout net.Error
	var errno syscall.Errno
	switch {
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return errors.New("the server's certificate is not trusted")
	case errors.As(err, new(tls.RecordHeaderError)):
		return errors.New("the server does not speak https")
	case errors.As(err, new(*net.DNSError)):
		return passingError{error: errors.New("the server's name could not be looked up")}
	case errors.As(err, &timeout) && timeout.Timeout():
		return passingError{error: errors.New("the server did not answer in time")}
	case errors.As(err, &errno):
		return passingError{error: fmt.Errorf("the connection failed: %w", errno)}
	}
	return passingError{error: errors.New("the connection ended without a valid answer")}
}
