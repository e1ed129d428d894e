package loop

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// Observer is an entry of `hooks`. It receives a run's events.
type Observer struct {
	Type    string   // console, webhook, command, otel or trace_file
	Events  []string // nil for all
	JSON    bool     // a console prints one line of JSON for each event
	URL     *Template
	Method  string
	Headers map[string]*Template
	Cmd     string
	Timeout time.Duration
	Tracer  string
}

func observersField() field {
	events := strings.Fields(`run_start run_end node_start node_end node_error rate_limit_wait
		supervisor_check_start supervisor_check_end supervisor_inject_start supervisor_inject_end
		gate_waiting question_waiting permission_waiting run_parked human_move freeze_broken child_start child_end pick_waiting`)
	webhook := []Kind{"webhook"}
	return field{name: "hooks", shape: shapeList, help: "Observers, which receive a run's events", elem: &field{shape: shapeObject, fields: []field{
		{name: "type", required: true, words: []string{"console", "webhook", "command", "otel", "trace_file"}, help: "What is done with an event"},
		{name: "events", shape: shapeList, elem: &field{words: events}, fallback: "all", help: "The events that it receives"},
		{name: "format", kinds: []Kind{"console"}, words: []string{"pretty", "json"}, fallback: "pretty", help: "How an event is printed"},
		{name: "url", shape: shapeTemplate, kinds: webhook, required: true, help: "Where the event is sent; it may hold {{env.NAME}}"},
		{name: "method", kinds: webhook, words: []string{"POST", "PUT", "PATCH"}, fallback: "POST", help: "The HTTP method"},
		{name: "headers", shape: shapeMap, kinds: webhook, key: &field{shape: shapeName}, elem: &field{shape: shapeTemplate}, help: "HTTP headers; they may hold {{env.NAME}}"},
		{name: "cmd", kinds: []Kind{"command"}, required: true, help: "A command for sh, with the event in LOOP_* variables"},
		{name: "timeout_ms", shape: shapeCount, kinds: []Kind{"webhook", "command"}, fallback: "10000", help: "How long one event may take"},
		{name: "tracer_name", kinds: []Kind{"otel"}, fallback: "loopdesk", help: "The name of the tracer"},
	}}}
}

func (c *compiler) observer(v *tree.Value) Observer {
	o := Observer{
		Type: v.Get("type").String(), Events: v.Get("events").Strings(), JSON: v.Get("format").String() == "json",
		URL: c.template(v.Get("url"), inText), Method: cmp.Or(v.Get("method").String(), "POST"), Headers: c.env(v.Get("headers")),
		Cmd: v.Get("cmd").String(), Tracer: cmp.Or(v.Get("tracer_name").String(), "loopdesk"),
		Timeout: time.Duration(cmp.Or(countOf(v.Get("timeout_ms")), 10_000)) * time.Millisecond,
	}
	refs := o.URL.Refs()
	for _, t := range o.Headers {
		refs = slices.Concat(refs, t.Refs())
	}
	for _, ref := range refs {
		if ref.Path[0] != "env" {
			c.fail(codeUnknownPlaceholder, ref.Span, fmt.Sprintf("a webhook cannot read {{%s}}", ref.Name()), "use {{env.NAME}}; the event itself is in the body")
		}
	}
	return o
}
