package observe

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"net/http"
	"os"
	"slices"
)

// maxBatch is the most spans in one request.
const maxBatch = 512

// tracer exports a span by OTLP over HTTP when a visit or the run ends.
type tracer struct {
	scope     string
	deadlines *deadlines
	warn      func(problem string) // tells of a setting that is ignored

	config otelConfig
	sender *sender // nil until the config has been read
	batch  []span
}

// otlpRetries reports whether OTLP has a client try again after that status.
func otlpRetries(status int) bool {
	return slices.Contains([]int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}, status)
}

// deliver adds an event's span to the batch.
func (t *tracer) deliver(ctx context.Context, n notice) error {
	if n.Event.Event != "node_end" && n.Event.Event != "run_end" {
		return nil
	}
	if t.sender == nil {
		config, err := readOtelConfig(otelEnv{get: os.Getenv, warn: t.warn})
		if err != nil {
			return err
		}
		t.config, t.sender = config, newSender(t.deadlines, config.tls, otlpRetries)
	}
	if s := newSpan(n); s.sampled(t.config.ratio) {
		t.batch = append(t.batch, s)
	}
	if len(t.batch) < maxBatch {
		return nil
	}
	return t.flush(ctx)
}

// flush sends the batch.
func (t *tracer) flush(ctx context.Context) error {
	if len(t.batch) == 0 {
		return nil
	}
	r, err := t.request(export{resource: t.config.resource, scope: t.scope, spans: t.batch})
	t.batch = nil
	if err != nil {
		return err
	}
	// The timeout is for the whole batch, with all its tries.
	ctx, cancel := context.WithTimeout(ctx, t.config.timeout)
	defer cancel()
	reply, err := t.sender.send(ctx, r, t.config.timeout)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return networkFailure(err)
	case err == nil && (t.config.json && rejectsInJSON(reply) || !t.config.json && rejectsInProtobuf(reply)):
		return errors.New("the collector rejected some spans")
	}
	return err
}

func (t *tracer) request(e export) (request, error) {
	r := request{method: http.MethodPost, address: t.config.endpoint, header: http.Header{}, private: t.config.headers, timeout: t.config.timeout}
	var err error
	if t.config.json {
		r.header.Set("Content-Type", "application/json")
		r.body, err = e.json()
	} else {
		r.header.Set("Content-Type", "application/x-protobuf")
		r.body = e.protobuf()
	}
	if err != nil || !t.config.gzip {
		return r, err
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(r.body)
	err = errors.Join(err, w.Close())
	r.header.Set("Content-Encoding", "gzip")
	r.body = packed.Bytes()
	return r, err
}
