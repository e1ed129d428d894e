package observe

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strings"
	"time"
)

// The values of OTLP's enums and flags that spans use.
const (
	spanKindInternal = 1
	statusCodeError  = 2
	flagSampled      = 1
)

// export is the content of one OTLP request.
type export struct {
	resource []attribute
	scope    string
	spans    []span
}

type span struct {
	traceID, id, parent []byte // the root has no parent
	name                string
	start, end          time.Time
	attributes          []attribute
	failure             string // empty unless it failed
}

type attribute struct {
	key   string
	value attributeValue
}

// attributeValue is OTLP's AnyValue. Exactly one field is set.
type attributeValue struct {
	String *string  `json:"stringValue,omitempty"`
	Int    *int64   `json:"intValue,omitempty,string"`
	Double *float64 `json:"doubleValue,omitempty"`
}

func stringAttribute(key, value string) attribute {
	// A collector refuses a whole request for one string that is not UTF-8.
	return attribute{strings.ToValidUTF8(key, "\uFFFD"), attributeValue{String: new(strings.ToValidUTF8(value, "\uFFFD"))}}
}

func intAttribute(key string, value int64) attribute {
	return attribute{key, attributeValue{Int: &value}}
}

// newSpan returns the span of a node_end or a run_end. Several processes serve one run, so ids are derived from the run and
// are not random. A run can stop many times but ends for good only once, so only that end gives the root span.
func newSpan(n notice) span {
	id := func(part string, number int) []byte {
		sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %s %d", n.LoopName, n.RunID, n.runStarted.UnixMilli(), part, number))
		return sum[:]
	}
	root := id("run", 0)[:8]
	s := span{traceID: id("trace", 0)[:16], id: root, name: n.LoopName, start: n.StartedAt, end: n.At, attributes: []attribute{
		stringAttribute("loop.name", n.LoopName), stringAttribute("loop.run_id", n.RunID), {"loop.cost_usd", attributeValue{Double: &n.CostUSD}},
		intAttribute("gen_ai.usage.input_tokens", n.InputTokens), intAttribute("gen_ai.usage.output_tokens", n.OutputTokens),
	}}
	if n.ParentRunID != "" {
		s.attributes = append(s.attributes, stringAttribute("loop.parent_run_id", n.ParentRunID))
	}
	failed := n.ExitStatus != "ok"
	switch {
	case n.Event.Event == "node_end":
		s.id, s.parent, s.name = id("visit", n.Index)[:8], root, n.NodeID
		s.attributes = append(s.attributes, stringAttribute("loop.node_type", n.NodeType), intAttribute("loop.visit", int64(n.Visit)))
		failed = n.ExitCode != nil && *n.ExitCode != 0
	case n.resumable:
		s.id, s.parent, s.name = id("stop", n.record)[:8], root, n.LoopName+" (stopped)"
	}
	if failed {
		s.failure = n.Text
	}
	return s
}

// sampled reports whether the span's trace is among that share of all traces. Every process comes to the same answer.
func (s span) sampled(ratio float64) bool {
	return float64(binary.BigEndian.Uint32(s.traceID[12:]))/(1<<32) < ratio
}
