package agent

import "github.com/loopdesk/loopdesk/engine/loop"

// UsesLive reports whether a node calls its agent through a two-way protocol.
// driverWants decides where the loop is silent. n may be nil.
func UsesLive(a *loop.Agent, n *loop.Node, driverWants bool) bool {
	if a == nil || a.External {
		return false
	}
	if a.Protocol != "" {
		return true
	}
	cli, builtIn := adapterForProgram(a)
	switch {
	case !builtIn || a.NewArgs != nil:
		return false
	case n != nil && (n.NeedsLive() || serversNeedLive(a, len(n.SetupFor(a).MCP))):
		return true
	case a.ResumeArgs != nil || a.PromptVia == "arg" || a.SessionID != nil || parserOf(a) != cli.Parser:
		return false // These settings describe a one-way call.
	case a.Live != nil:
		return *a.Live
	}
	// Over ACP, OpenCode reports too few tokens, and Gemini CLI none for a turn that a message cuts short.
	// The arguments that a loop adds were written for the one-way command, and only Claude Code's live command is the same one.
	return driverWants && (cli.Name == "claude" || cli.Name == "codex" && len(a.Args) == 0)
}

// serversNeedLive reports whether an agent with that many MCP servers must be called live. Gemini CLI takes them only through ACP.
func serversNeedLive(a *loop.Agent, servers int) bool {
	cli, _ := adapterForProgram(a)
	return servers > 0 && cli.Name == "gemini"
}
