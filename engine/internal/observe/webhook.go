package observe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// webhook sends each event as a JSON request.
type webhook struct {
	loop.Observer
	sender *sender
}

// webhookBody is an event with the fields that Discord reads. Slack and its like read the event's text.
type webhookBody struct {
	Event
	Content string `json:"content"`
	// An empty list keeps an @everyone in an agent's words from notifying anybody.
	AllowedMentions struct {
		Parse [0]string `json:"parse"`
	} `json:"allowed_mentions"`
}

// longestContent is the most characters that Discord takes.
const longestContent = 2000

func webhookRetries(status int) bool {
	return status == http.StatusRequestTimeout || status == http.StatusTooManyRequests || status/100 == 5
}

// retryWindow returns how long an event is tried again. Those that a person waits for get longer.
func retryWindow(e Event) time.Duration {
	switch e.Event {
	case "gate_waiting", "question_waiting", "permission_waiting", "pick_waiting", "run_parked", "run_end":
		return 15 * time.Minute
	}
	return time.Minute
}

func (w *webhook) deliver(ctx context.Context, n notice) error {
	r, err := w.request(n.Event)
	if err == nil {
		_, err = w.sender.send(ctx, r, retryWindow(n.Event))
	}
	return err
}

func (w *webhook) request(e Event) (request, error) {
	text, err := w.URL.Render(fromEnv)
	if err != nil {
		return request{}, err
	}
	address, ok := parseAddress(text)
	if !ok {
		return request{}, errors.New("its url is not an http or https URL")
	}
	private := http.Header{}
	for name, t := range w.Headers {
		value, err := t.Render(fromEnv)
		if err != nil {
			return request{}, err
		}
		if !validHeader(name, value) {
			return request{}, errors.New("one of its headers holds a character that HTTP does not allow, such as a line break")
		}
		private.Set(name, value)
	}
	body, err := json.Marshal(webhookBody{Event: e, Content: truncate(e.Text, longestContent)})
	header := http.Header{"Content-Type": {"application/json"}}
	return request{method: w.Method, address: address, header: header, private: private, body: body, timeout: w.Timeout}, err
}

func fromEnv(ref *loop.Ref) (string, error) {
	value, set := os.LookupEnv(strings.Join(ref.Path[1:], "."))
	if !set && !ref.Optional {
		return "", fmt.Errorf("{{%s}} is not set", ref.Name())
	}
	return value, nil
}
