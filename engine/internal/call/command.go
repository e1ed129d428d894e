package call

import (
	"context"
	"errors"
	"io"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// maxInlineBytes stays below the 128 KiB that Linux allows for one argument.
const maxInlineBytes = 100 << 10

// passesInline reports whether a command goes to sh as an argument rather than as its .prompt file.
// A command with placeholders never does: their values may be long or secret, and other users can read arguments.
func (p *Plan) passesInline() bool {
	return len(p.node.Text.Refs()) == 0 && p.visit.Edited == "" && len(p.text) <= maxInlineBytes
}

func (p *Plan) runCommand(ctx context.Context, out *output) (Result, error) {
	spec := p.spec
	spec.Argv = []string{"/bin/sh", "-c", p.text}
	if !p.passesInline() {
		spec.Argv = []string{"/bin/sh", p.path("prompt")}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	onWrite := func() {}
	if idle := p.node.IdleTimeout; idle > 0 {
		timer := proc.NewTimer(idle, func() { cancel(errIdle) })
		defer timer.Stop()
		onWrite = timer.Restart
	}
	spec.Stdout, spec.Stderr = &notifyingWriter{io.MultiWriter(out.stdout, out.log), onWrite}, &notifyingWriter{io.MultiWriter(out.stderr, out.log), onWrite}
	ran, err := proc.Run(ctx, spec)
	if ran.Cancelled && errors.Is(context.Cause(ctx), errIdle) {
		ran = proc.Result{Exit: exitTimeout, TimedOut: true}
	}
	return Result{Call: machine.Call{Exit: ran.Exit, TimedOut: ran.TimedOut}, Cancelled: ran.Cancelled}, err
}

var errIdle = errors.New("printed nothing for too long")

// notifyingWriter calls onWrite before each write.
type notifyingWriter struct {
	to      io.Writer
	onWrite func()
}

func (s *notifyingWriter) Write(p []byte) (int, error) {
	s.onWrite()
	return s.to.Write(p)
}
