package agent

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/live"
	"github.com/loopdesk/loopdesk/engine/internal/live/acp"
)

func geminiLive() liveLauncher {
	return liveLauncher{args: geminiLiveArgs, env: geminiAdapter().env, protocol: func(Call) live.Protocol { return acp.Protocol{Agent: "gemini"} }}
}

// geminiLiveArgs has Gemini CLI ask before each edit and command, so that the level answers.
func geminiLiveArgs(c Call) []string {
	return slices.Concat([]string{"--acp", "--skip-trust", "--approval-mode", "default"}, c.options.args,
		optionalFlag("--include-directories", c.RunDir), optionalFlag("--include-directories", c.copiesDir), optionalFlag("--model", c.Model), c.Agent.Args)
}
