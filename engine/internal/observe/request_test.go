package observe

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestRedirects(t *testing.T) {
	arrived := make(chan string, 1)
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status, err := strconv.Atoi(r.URL.Query().Get("status")); err == nil {
			w.Header().Set("Location", r.URL.Query().Get("to"))
			w.WriteHeader(status)
			return
		}
		body, _ := io.ReadAll(r.Body)
		_, password, _ := r.BasicAuth()
		arrived <- strings.TrimSpace(fmt.Sprintln(r.Method, string(body), r.Header.Get("X-Key"), password, r.Referer()))
	})
	own, other := httptest.NewServer(handler), httptest.NewServer(handler)
	defer own.Close()
	defer other.Close()
	for _, c := range []struct {
		status   int
		to, want string // want is empty if the request must fail
	}{
		{301, "/new", "POST news key pw"}, {307, "/new", "POST news key pw"}, {308, own.URL, "POST news key pw"},
		{307, other.URL, "POST news"}, {308, other.URL, "POST news"},
		{301, other.URL, ""}, {302, "/login", ""}, {303, "/done", ""}, {304, "", ""}, {307, "", ""}, {307, "#again", ""}, {307, "mailto:x", ""},
	} {
		address, _ := parseAddress(fmt.Sprintf("%s/?status=%d&to=%s", own.URL, c.status, url.QueryEscape(c.to)))
		address.User = url.UserPassword("me", "pw")
		r := request{method: http.MethodPost, address: address, private: http.Header{"X-Key": {"key"}}, body: []byte("news"), timeout: time.Minute}
		_, err := newSender(newDeadlines(), nil, webhookRetries).try(t.Context(), r)
		got := ""
		if len(arrived) > 0 {
			got = <-arrived
		}
		if got != c.want || (err == nil) != (c.want != "") {
			t.Errorf("%d to %q: %q arrived, with error %v; want %q", c.status, c.to, got, err, c.want)
		}
	}
}

func TestARedirectNeverLeavesHTTPS(t *testing.T) {
	r := request{address: &url.URL{Scheme: "https", Host: "hook.invalid"}}
	if r.redirect(answer{status: 308, header: http.Header{"Location": {"http://hook.invalid/"}}}) {
		t.Errorf("it was followed to %s", r.address)
	}
}
