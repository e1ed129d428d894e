package agent

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// adapters maps the name of each row in package agentlist to its adapter.
func adapters() map[string]adapter {
	return map[string]adapter{
		"claude":   claudeAdapter(),
		"codex":    codexAdapter(),
		"opencode": opencodeAdapter(),
		"gemini":   geminiAdapter(),
	}
}

// adapter holds everything that is particular to one agent CLI.
//
// A call may use two adapters. The name of its program selects the launcher, and its
// output_parser selects the reader, so a wrapper script can print the events of a known CLI.
type adapter struct {
	agentlist.Row // filled in by findAdapter
	launcher
	reader
}

// launcher says how a CLI is started. Only args, setUp and resumeArg are required.
type launcher struct {
	// args returns the built-in arguments, which expect the prompt on stdin.
	// It repeats every flag on a resume, because the CLIs do not remember them.
	args func(Call) []string
	// setUp translates the call's Setup into options, for a one-way or a live call with the built-in arguments.
	setUp func(Call, *options) error
	// env returns the variables to set, whether the arguments are built in or declared.
	env func(Call) []string
	// preparePrompt returns the text to send on stdin. It is skipped if the loop declares new_session_args.
	preparePrompt func(Call) string
	// declared is nil for a CLI whose declared arguments are used exactly as written.
	declared *declaredArgsRules
	// costLimitFlag is the flag that limits the dollars which one process may spend, if there is one.
	costLimitFlag string
	// refusesIgnoredFiles is set if the CLI's file tools do not open what git ignores, as it does the run folder.
	refusesIgnoredFiles bool
	// resumeArg goes before the session id in the command that reopens a session for a person.
	resumeArg string
}

// declaredArgsRules lets a CLI keep its event stream when the loop declares the arguments.
// The prompt of such a CLI goes to stdin unless the loop says prompt_via: arg, or puts it inside a longer argument.
type declaredArgsRules struct {
	// asksForText reports whether new_session_args turns the event stream off.
	asksForText func([]*loop.Template) bool
	// flags returns the flags to add, each with its value. One that the loop already gives is left out.
	flags func(Call) [][]string
}

// reader says how a CLI's output is understood. Only readEvent and unknownSessionText are required.
type reader struct {
	// readEvent updates the stream from one line of stdout, which is a valid JSON object.
	readEvent func(*stream, []byte)
	// readStderr updates the stream from one line of stderr, for facts that no event reports.
	readStderr func(*stream, []byte)
	// unknownSessionText is what the CLI prints when it cannot find the session to resume.
	unknownSessionText string
	// reportsCost is set if the events say what a call costs.
	reportsCost bool
	// reportsOnInterrupt is set if the CLI reports its usage when it gets INT, but not when it gets TERM.
	reportsOnInterrupt bool
	// newIDMeansLostSession is set if the CLI may silently start a new session instead of resuming.
	newIDMeansLostSession bool
	// sessionTiedToDir is set if a session can be resumed only in the directory where it began.
	sessionTiedToDir bool
}

// findAdapter returns the adapter of the first row that matches, or the zero adapter and false.
func findAdapter(matches func(agentlist.Row) bool) (adapter, bool) {
	rows := agentlist.Rows()
	i := slices.IndexFunc(rows, matches)
	if i < 0 {
		return adapter{}, false
	}
	found := adapters()[rows[i].Name]
	found.Row = rows[i]
	return found, true
}

// adapterForProgram returns the adapter that launches an agent's program, if it is a built-in one.
func adapterForProgram(a *loop.Agent) (adapter, bool) {
	return findAdapter(func(row agentlist.Row) bool { return row.Name == filepath.Base(a.Bin) })
}

// adapterForOutput returns the adapter that reads an agent's output, unless that is plain text.
func adapterForOutput(a *loop.Agent) (adapter, bool) {
	parser := parserOf(a)
	return findAdapter(func(row agentlist.Row) bool { return row.Parser == parser })
}

// adapterForUsage returns the adapter that an agent's usage_format names, if it names one.
func adapterForUsage(a *loop.Agent) (adapter, bool) {
	return findAdapter(func(row agentlist.Row) bool { return row.UsageFormat != "" && row.UsageFormat == a.UsageFormat })
}

// parserOf returns an agent's output_parser. If the loop names none, it follows from usage_format or the program.
func parserOf(a *loop.Agent) string {
	byUsage, _ := adapterForUsage(a)
	byProgram, _ := adapterForProgram(a)
	if a.NewArgs != nil && (byProgram.declared == nil || byProgram.declared.asksForText(a.NewArgs)) {
		return cmp.Or(a.Parser, byUsage.Parser, agentlist.TextParser)
	}
	return cmp.Or(a.Parser, byUsage.Parser, byProgram.Parser, agentlist.TextParser)
}

// mentionsUnknownSession reports whether a failure says that the session to resume was not found.
// It tries the wording of every CLI, because any program may be a wrapper around one of them.
func mentionsUnknownSession(failure string) bool {
	for _, cli := range adapters() {
		if strings.Contains(failure, cli.unknownSessionText) {
			return true
		}
	}
	return false
}
