package agent

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/live/codex"
)

// codexLive leaves the sandbox and the model to the protocol, which sets them for the thread.
func codexLive() liveLauncher {
	return liveLauncher{
		args:          func(c Call) []string { return slices.Concat([]string{"app-server"}, c.options.args, c.Agent.Args) },
		protocol:      func(Call) live.Protocol { return codex.Protocol{} },
		enforcesLevel: true,
	}
}
