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

// inline reports whether a command goes to sh as an argument rather than as its .prompt file. Values
// may be long or secret, and arguments are neither unlimited nor private.
func (p *Plan) inline() bool {
	return len(p.node.Text.Refs()) == 0 && p.visit.Edited == "" && len(p.text) <= longestArgument
}

func (p *Plan) runCommand(ctx context.Context, out *output) (Result, error) {
	spec := p.spec
	spec.Argv = []string{"/bin/sh", "-c", p.text}
	if !p.inline() {
		spec.Argv = []string{"/bin/sh", p.path("prompt")}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	printed := func() {}
	if idle := p.node.IdleTimeout; idle > 0 {
		timer := time.AfterFunc(idle, func() { cancel(errIdle) })
		defer timer.Stop()
		printed = func() { timer.Reset(idle) }
	}
	spec.Stdout, spec.Stderr = &stream{io.MultiWriter(out.stdout, out.log), printed}, &stream{io.MultiWriter(out.stderr, out.log), printed}
	ran, err := proc.Run(ctx, spec)
	if ran.Cancelled && errors.Is(context.Cause(ctx), errIdle) {
		ran = proc.Result{Exit: exitTimeout, TimedOut: true}
	}
	return Result{Call: machine.Call{Exit: ran.Exit, TimedOut: ran.TimedOut}, Cancelled: ran.Cancelled}, err
}

var errIdle = errors.New("printed nothing for too long")

// stream passes on one of a command's outputs, and tells of each write.
type stream struct {
	to      io.Writer
	printed func()
}

func (s *stream) Write(p []byte) (int, error) {
	s.printed()
	return s.to.Write(p)
}
