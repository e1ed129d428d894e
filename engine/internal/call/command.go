package call

import (
	"context"
	"io"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// longestArgument stays under the 128 KiB that Linux allows one argument.
const longestArgument = 100 << 10

func (p *Plan) runCommand(ctx context.Context, out *output) (Result, error) {
	spec := p.spec
	spec.Argv = []string{"/bin/sh", "-c", p.text}
	// Values may be long or secret, and arguments are neither unlimited nor private.
	if len(p.node.Text.Refs()) > 0 || len(p.text) > longestArgument {
		spec.Argv = []string{"/bin/sh", p.path("prompt")}
	}
	spec.Stdout, spec.Stderr = io.MultiWriter(out.stdout, out.log), io.MultiWriter(out.stderr, out.log)
	ran, err := proc.Run(ctx, spec)
	return resultOf(ran), err
}

func resultOf(ran proc.Result) Result {
	result := Result{Cancelled: ran.Cancelled}
	result.Exit, result.TimedOut = ran.Exit, ran.TimedOut
	return result
}
