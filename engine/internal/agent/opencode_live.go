package agent

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/live/acp"
)

func opencodeLive() liveLauncher {
	return liveLauncher{
		// Its log is the only sign that it is waiting out a rate limit.
		args: func(c Call) []string {
			return slices.Concat([]string{"acp", "--print-logs", "--log-level", "ERROR"}, c.Agent.Args)
		},
		env:      opencodeLiveEnv,
		protocol: func(Call) live.Protocol { return acp.Protocol{Agent: "opencode"} },
	}
}

// opencodeLiveEnv has OpenCode ask at the level ask. At read its own rules deny, because a rejected request would end its turn.
func opencodeLiveEnv(c Call) []string {
	if c.level() == live.Ask {
		return []string{`OPENCODE_PERMISSION={"bash":"ask","edit":"ask"}`}
	}
	return opencodeEnv(c)
}
