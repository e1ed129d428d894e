package observe

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// build returns the observer for an entry of hooks, or nil if the environment turns it off.
func (h *Hub) build(o loop.Observer, name string, opts Options) *observer {
	built := &observer{name: name, events: o.Events}
	switch o.Type {
	case "otel":
		if tracesOff(os.Getenv) {
			return nil
		}
		t := &tracer{scope: o.Tracer, deadlines: h.deadlines, warn: func(problem string) { h.warn(built, "ignores a setting: "+problem, "") }}
		built.deliver, built.flush = t.deliver, t.flush
	case "trace_file":
		t := traceFile{opts.Folder}
		built.deliver, built.finish = t.deliver, t.finish
	case "webhook":
		w := &webhook{Observer: o, sender: newSender(h.deadlines, nil, webhookRetries)}
		built.deliver = w.deliver
	case "command":
		built.deliver = func(ctx context.Context, n notice) error { return runCommand(ctx, o, opts, n.Event) }
	default:
		built.deliver = func(_ context.Context, n notice) error { return h.printEvent(n.Event, o.JSON) }
	}
	return built
}

func (h *Hub) printEvent(e Event, asJSON bool) error {
	if !asJSON {
		h.print(fmt.Sprintf("%s [%s] %s", e.At.Local().Format("15:04:05"), e.Event, strings.TrimPrefix(e.Text, e.LoopName+" "+e.RunID+": ")))
		return nil
	}
	payload, err := json.Marshal(e)
	if err == nil {
		h.print(string(payload))
	}
	return err
}

func (h *Hub) print(line string) {
	h.printing.Lock()
	defer h.printing.Unlock()
	if h.stderr != nil {
		fmt.Fprintln(h.stderr, line)
	}
}
