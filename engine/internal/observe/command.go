package observe

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// runCommand runs a command observer for one event.
func runCommand(ctx context.Context, o loop.Observer, opts Options, e Event) error {
	payload, err := json.Marshal(e)
	if err != nil {
		return err
	}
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
	switch {
	case err != nil:
		return err
	case ran.Cancelled:
		return ctx.Err()
	case ran.TimedOut:
		return fmt.Errorf("its command took longer than %s; raise its timeout_ms", o.Timeout)
	case ran.Exit != 0:
		return fmt.Errorf("its command exited %d", ran.Exit)
	}
	return nil
}
