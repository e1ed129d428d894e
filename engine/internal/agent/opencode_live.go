package agent

import (
	"slices"
	"strings"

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
// At both levels it may look outside the project, as it does one-way. It would otherwise ask for the run folder as a whole.
func opencodeLiveEnv(c Call) []string {
	const variable, outside = "OPENCODE_PERMISSION={", `"external_directory":"allow",`
	if c.level() == live.Ask {
		// A subagent's request never reaches the client, so the call would hang on it.
		return []string{variable + outside + `"bash":"ask","edit":"ask","task":"deny"}`}
	}
	env := opencodeEnv(c)
	for i := range env {
		env[i] = strings.Replace(env[i], variable, variable+outside, 1)
	}
	return env
}
