package call

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"slices"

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

// shell returns the program that runs the node's command, with its options.
func (p *Plan) shell() ([]string, error) {
	if !p.node.Bash {
		return []string{"/bin/sh"}, nil
	}
	bash, err := exec.LookPath("bash")
	if err != nil {
		return nil, errors.New("it has shell: bash, and there is no bash on the PATH; install bash, or write the command for sh")
	}
	return []string{bash, "-o", "pipefail"}, nil
}

func (p *Plan) runCommand(ctx context.Context, out *output) (Result, error) {
	shell, err := p.shell()
	if err != nil {
		return Result{}, err
	}
	script := []string{"-c", p.text}
	if !p.passesInline() {
		script = []string{p.path("prompt")}
	}
	spec := p.spec
	spec.Argv = slices.Concat(spec.Argv, shell, script) // The finally node's shell is started by another.
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	onWrite := func() {}
	if idle := p.node.IdleTimeout; idle > 0 {
		timer := proc.NewTimer(idle, func() { cancel(errIdle) })
		defer timer.Stop()
		onWrite = timer.Restart
	}
	spec.Stdout, spec.Stderr = &notifyingWriter{out.logged(out.stdout), onWrite}, &notifyingWriter{out.logged(out.stderr), onWrite}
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
