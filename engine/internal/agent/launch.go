package agent

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxArgumentBytes is the longest single argument that Linux allows.
const maxArgumentBytes = 128<<10 - 1

// processSpec returns the process to run for a call: its arguments, variables and stdin.
// limitsCost reports whether the arguments hold the program to the run's budget.
func processSpec(c Call) (spec proc.Spec, limitsCost bool, err error) {
	spec, a := c.Spec, c.Agent
	cli, builtIn := adapterForProgram(a)
	var args []string
	useStdin := a.PromptVia != "arg"
	if builtIn && a.NewArgs == nil && (a.ResumeArgs == nil || c.Session.ID == "") {
		if !useStdin {
			return spec, false, fmt.Errorf("the built-in arguments of %s send the prompt by stdin; remove prompt_via, or give new_session_args", cli.Name)
		}
		args = cli.args(c)
	} else {
		if cli.declared == nil {
			useStdin = a.PromptVia == "stdin"
		} else if a.PromptVia == "" && slices.ContainsFunc(argTemplates(c), embedsPrompt) {
			useStdin = false
		}
		args, err = declaredArgs(c, cli, useStdin)
		if err != nil {
			return spec, false, err
		}
	}
	spec.Argv = slices.Concat([]string{a.Bin}, withCostLimit(c, args))
	if cli.env != nil {
		// The loop's variables come last, so they override the adapter's.
		spec.Env = slices.Concat(cli.env(c), spec.Env)
	}
	if useStdin {
		prompt := c.Prompt
		if cli.preparePrompt != nil && a.NewArgs == nil {
			prompt = cli.preparePrompt(c)
		}
		spec.Stdin = strings.NewReader(prompt)
	}
	return spec, len(spec.Argv) > 1+len(args), nil
}

// argTemplates returns the declared arguments that apply to a call.
func argTemplates(c Call) []*loop.Template {
	if c.Session.ID != "" && c.Agent.ResumeArgs != nil {
		return c.Agent.ResumeArgs
	}
	return c.Agent.NewArgs
}

func readsPrompt(t *loop.Template) bool {
	return slices.ContainsFunc(t.Refs(), func(ref *loop.Ref) bool { return ref.Name() == "prompt" })
}

// embedsPrompt reports whether an argument holds the prompt among other text, as "/review {{prompt}}" does.
func embedsPrompt(t *loop.Template) bool { return readsPrompt(t) && len(t.Parts) > 1 }

// declaredArgs renders the agent's new_session_args or resume_session_args.
// If the prompt goes to stdin, an argument that is only {{prompt}} is left out.
func declaredArgs(c Call, cli adapter, useStdin bool) ([]string, error) {
	var args []string
	for _, t := range argTemplates(c) {
		if useStdin && len(t.Parts) == 1 && readsPrompt(t) {
			continue
		}
		arg, err := t.Render(func(ref *loop.Ref) (string, error) {
			switch ref.Name() {
			case "prompt":
				return c.Prompt, nil
			case "session_id":
				return c.Session.ID, nil
			}
			return c.Value(ref)
		})
		if err != nil {
			return nil, err
		}
		if len(arg) > maxArgumentBytes || strings.ContainsRune(arg, 0) {
			return nil, fmt.Errorf("the prompt is too long for an argument (128 KiB) or holds a NUL; set prompt_via: stdin on the agent %s", c.Agent.Name)
		}
		args = append(args, arg)
	}
	if cli.declared != nil && parserOf(c.Agent) == cli.Parser {
		for _, flag := range cli.declared.flags(c) {
			if flag != nil && !hasFlag(slices.Concat(args, c.Agent.Args), flag[0]) {
				args = append(args, flag...)
			}
		}
	}
	return append(args, c.Agent.Args...), nil
}

// withCostLimit adds the flag that holds the program to what the call may spend, unless the loop gives a lower amount itself.
func withCostLimit(c Call, args []string) []string {
	cli, _ := adapterForProgram(c.Agent)
	left := c.Account.CostLeft()
	if cli.costLimitFlag == "" || left == 0 || !c.ReportsCost() || ownCostLimit(cli.costLimitFlag, args) <= left {
		return args
	}
	amount := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(left, 'f', 9, 64), "0"), ".")
	// The last of two such flags counts, and what follows -- is the prompt.
	end := slices.Index(args, "--")
	if end < 0 {
		end = len(args)
	}
	return slices.Insert(slices.Clone(args), end, cli.costLimitFlag, amount)
}

// ownCostLimit returns the amount that the arguments give to the flag, or infinity.
func ownCostLimit(flag string, args []string) float64 {
	amount := math.Inf(1)
	for i, arg := range args {
		value, found := strings.CutPrefix(arg, flag+"=")
		if arg == flag && i+1 < len(args) {
			value, found = args[i+1], true
		}
		if parsed, err := strconv.ParseFloat(value, 64); found && err == nil {
			amount = parsed
		}
	}
	return amount
}

func hasFlag(args []string, flag string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return arg == flag || strings.HasPrefix(arg, flag+"=") })
}

// optionalFlag returns a flag with its value, or nil if the value is empty.
func optionalFlag(flag, value string) []string {
	if value == "" {
		return nil
	}
	return []string{flag, value}
}

// permissionLevel returns "read", "edit" or "full". A one-way call cannot ask, so "ask" gives it only "read".
func (c Call) permissionLevel() string {
	if c.Permissions == "ask" {
		return "read"
	}
	return cmp.Or(c.Permissions, "edit")
}

// Interactive returns the command that reopens a session for a person, or nil if the program is not a built-in one.
func Interactive(a *loop.Agent, id string) []string {
	cli, builtIn := adapterForProgram(a)
	if !builtIn || strings.HasPrefix(id, "-") {
		return nil
	}
	return []string{a.Bin, cli.resumeArg, id}
}
