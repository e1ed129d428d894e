package agent

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/live/acp"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
)

// liveLauncher says how a CLI is started for a live call, and what it speaks. Only env may be nil.
type liveLauncher struct {
	args     func(Call) []string
	env      func(Call) []string
	protocol func(Call) live.Protocol
	// enforcesLevel is set if the CLI grants by itself all that read, edit and full allow, so that what it still asks for goes beyond them.
	enforcesLevel bool
}

// liveLaunchers maps the name of each row in package agentlist to its live launcher.
func liveLaunchers() map[string]liveLauncher {
	return map[string]liveLauncher{
		"claude":   claudeLive(),
		"codex":    codexLive(),
		"opencode": opencodeLive(),
		"gemini":   geminiLive(),
	}
}

func liveLauncherFor(c Call) (liveLauncher, error) {
	cli, _ := adapterForProgram(c.Agent)
	launcher, builtIn := liveLaunchers()[cli.Name]
	if c.Agent.Protocol != "" {
		return declaredACP(c, cli.Name, launcher), nil
	}
	if !builtIn || c.Agent.NewArgs != nil {
		return launcher, fmt.Errorf("the agent %s has no two-way protocol; use a built-in agent with its built-in arguments, or give it protocol: acp", c.Agent.Name)
	}
	return launcher, nil
}

// declaredACP returns the launcher of an agent with protocol: acp, whose args are all of its arguments.
// A built-in program that speaks ACP keeps its variables and habits, and also its arguments unless args start ACP themselves.
func declaredACP(c Call, program string, builtIn liveLauncher) liveLauncher {
	declared := func(c Call) []string { return c.Agent.Args }
	if program != "opencode" && program != "gemini" {
		return liveLauncher{args: declared, protocol: func(Call) live.Protocol { return acp.Protocol{} }}
	}
	if slices.ContainsFunc(c.Agent.Args, func(arg string) bool { return arg == "acp" || strings.HasSuffix(arg, "-acp") }) {
		builtIn.args = declared
	}
	return builtIn
}

// processSpec returns the process to run. limitsCost reports whether the arguments hold the program to the run's budget.
func (l liveLauncher) processSpec(c Call) (spec proc.Spec, limitsCost bool) {
	spec, args := c.Spec, l.args(c)
	spec.Argv = slices.Concat([]string{c.Agent.Bin}, args)
	spec.Timeout = 0 // The clock is kept by watchLive, which can hold it still.
	if c.Agent.Protocol == "" {
		cli, _ := adapterForProgram(c.Agent)
		spec.Argv, spec.Interrupt = slices.Concat([]string{c.Agent.Bin}, withCostLimit(c, args)), cli.reportsOnInterrupt
	}
	if l.env != nil {
		// The loop's variables come last, so they override the launcher's.
		spec.Env = slices.Concat(l.env(c), spec.Env)
	}
	return spec, len(spec.Argv) > 1+len(args)
}
