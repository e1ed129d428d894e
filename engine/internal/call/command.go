package call

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// longestArgument stays under the 128 KiB that Linux allows one argument.
const longestArgument = 100 << 10

func (p *Plan) runCommand(ctx context.Context, out *output) (Result, error) {
	spec := p.spec
	spec.Argv = []string{"/bin/sh", "-c", p.text}
	// Values may be long or secret, and arguments are neither unlimited nor private.
	if len(p.node.Text.Refs()) > 0 || p.visit.Edited != "" || len(p.text) > longestArgument {
		spec.Argv = []string{"/bin/sh", p.path("prompt")}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var log io.Writer = out.log
	if idle := p.node.IdleTimeout; idle > 0 {
		timer := time.AfterFunc(idle, func() { cancel(errIdle) })
		defer timer.Stop()
		log = io.MultiWriter(log, alive{timer, idle})
	}
	spec.Stdout, spec.Stderr = io.MultiWriter(out.stdout, log), io.MultiWriter(out.stderr, log)
	ran, err := proc.Run(ctx, spec)
	if ran.Cancelled && errors.Is(context.Cause(ctx), errIdle) {
		ran = proc.Result{Exit: exitTimeout, TimedOut: true}
	}
	return Result{Call: machine.Call{Exit: ran.Exit, TimedOut: ran.TimedOut}, Cancelled: ran.Cancelled}, err
}

var errIdle = errors.New("printed nothing for too long")

// alive puts a timer back whenever something is written.
type alive struct {
	timer *time.Timer
	idle  time.Duration
}

func (a alive) Write(p []byte) (int, error) {
	a.timer.Reset(a.idle)
	return len(p), nil
}
