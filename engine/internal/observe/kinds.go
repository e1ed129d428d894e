package observe

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/loop"
)

func (h *Hub) build(o loop.Observer, opts Options) *observer {
	built := &observer{name: o.Type, events: o.Events}
	switch o.Type {
	case "otel":
		t := &tracer{name: o.Tracer}
		built.deliver, built.finish = t.deliver, t.finish
	case "trace_file":
		t := traceFile{opts.Folder}
		built.deliver, built.finish = t.deliver, t.finish
	default:
		built.deliver = func(ctx context.Context, e Event) error {
			payload, err := json.Marshal(e)
			switch {
			case err != nil:
			case o.Type == "webhook":
				err = post(ctx, o, payload)
			case o.Type == "command":
				err = command(ctx, o, opts, e, payload)
			case o.JSON:
				h.print(string(payload))
			default:
				h.print(fmt.Sprintf("%s [%s] %s", e.At.Local().Format("15:04:05"), e.Event, strings.TrimPrefix(e.Text, e.LoopName+" "+e.RunID+": ")))
			}
			return err
		}
	}
	return built
}

func fromEnv(ref *loop.Ref) (string, error) {
	value, set := os.LookupEnv(strings.Join(ref.Path[1:], "."))
	if !set && !ref.Optional {
		return "", fmt.Errorf("{{%s}} is not set", ref.Name())
	}
	return value, nil
}

// post sends an event. Its errors never hold the URL or a header, which may be secret.
func post(ctx context.Context, o loop.Observer, payload []byte) error {
	ctx, cancel := context.WithTimeout(ctx, o.Timeout)
	defer cancel()
	address, err := o.URL.Render(fromEnv)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, o.Method, address, bytes.NewReader(payload))
	if err != nil {
		return errors.New("its url is not a URL")
	}
	request.Header.Set("Content-Type", "application/json")
	for name, t := range o.Headers {
		value, err := t.Render(fromEnv)
		if err != nil {
			return err
		}
		request.Header.Set(name, value)
	}
	response, err := http.DefaultClient.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	} else if err != nil {
		return err
	}
	if err := response.Body.Close(); err != nil || response.StatusCode < http.StatusBadRequest {
		return err
	}
	return errors.New("the server answered " + response.Status)
}

func command(ctx context.Context, o loop.Observer, opts Options, e Event, payload []byte) error {
	exit := ""
	if e.ExitCode != nil {
		exit = strconv.Itoa(*e.ExitCode)
	}
	ran, err := proc.Run(ctx, proc.Spec{
		Argv: []string{"/bin/sh", "-c", o.Cmd}, Dir: opts.WorkDir, Timeout: o.Timeout, Tag: "observer",
		Env: append(os.Environ(), "LOOP_EVENT="+e.Event, "LOOP_RUN_ID="+e.RunID, "LOOP_NAME="+e.LoopName, "LOOP_RUN_DIR="+string(opts.Folder),
			"LOOP_NODE_ID="+e.NodeID, "LOOP_NODE_TYPE="+e.NodeType, "LOOP_EXIT_CODE="+exit, "LOOP_NEXT="+e.Next,
			"LOOP_EXIT_STATUS="+e.ExitStatus, "LOOP_PAYLOAD="+string(payload)),
	})
	if err == nil && ran.Exit != 0 {
		err = fmt.Errorf("its command exited %d", ran.Exit)
	}
	return err
}
