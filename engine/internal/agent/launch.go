package agent

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// longestArgument is what Linux allows one argument.
const longestArgument = 128<<10 - 1

// launch returns the process of a call.
func launch(c Call) (proc.Spec, error) {
	spec, a, program := c.Spec, c.Agent, filepath.Base(c.Agent.Bin)
	args, env, builtin := builtinArgs(program, c)
	stdin := builtin && a.PromptVia != "arg"
	if builtin && a.NewArgs == nil && (a.ResumeArgs == nil || c.Session.ID == "") {
		if !stdin {
			return spec, fmt.Errorf("the built-in arguments of %s send the prompt by stdin; remove prompt_via, or give new_session_args", program)
		}
	} else {
		stdin = a.PromptVia == "stdin" || program == "claude" && stdin
		var err error
		args, err = declaredArgs(c, stdin)
		if err != nil {
			return spec, err
		}
	}
	// The loop's own variables come last, and so win.
	spec.Argv, spec.Env = append([]string{a.Bin}, args...), slices.Concat(env, spec.Env)
	if prompt := c.Prompt; stdin {
		if program == "claude" && strings.HasPrefix(prompt, "/") && a.NewArgs == nil {
			prompt = slashSafe(prompt)
		}
		if program == "codex" && a.NewArgs == nil && c.Permissions == "read" && c.Writes {
			prompt = "The project is in " + spec.Dir + ", which you can read but not change.\n\n" + prompt
		}
		spec.Stdin = strings.NewReader(prompt)
	}
	return spec, nil
}

// slashSafe keeps a prompt such as "/clear the cache" from being taken for one of Claude Code's own
// commands, which never reach the model. A user's own /command is left to run.
func slashSafe(prompt string) string {
	own := strings.Fields("/clear /compact /config /context /cost /doctor /exit /help /login /logout /model /new /quit /reset /resume /status /usage")
	if slices.Contains(own, strings.Fields(prompt)[0]) {
		return "\n" + prompt
	}
	return prompt
}

func declaredArgs(c Call, stdin bool) ([]string, error) {
	templates := c.Agent.NewArgs
	if c.Session.ID != "" && c.Agent.ResumeArgs != nil {
		templates = c.Agent.ResumeArgs
	}
	var args []string
	for _, t := range templates {
		if stdin && len(t.Parts) == 1 && len(t.Refs()) == 1 && t.Refs()[0].Name() == "prompt" {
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
		if len(arg) > longestArgument || strings.ContainsRune(arg, 0) {
			return nil, fmt.Errorf("the prompt is too long for an argument (128 KiB) or holds a NUL; set prompt_via: stdin on the agent %s", c.Agent.Name)
		}
		args = append(args, arg)
	}
	if filepath.Base(c.Agent.Bin) == "claude" && parserOf(c.Agent) == claudeParser {
		for _, flags := range [][]string{{"--output-format", "stream-json"}, {"--verbose"}, option("--model", c.Model)} {
			if flags != nil && !hasFlag(slices.Concat(args, c.Agent.Args), flags[0]) {
				args = append(args, flags...)
			}
		}
	}
	return append(args, c.Agent.Args...), nil
}

func hasFlag(args []string, flag string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return arg == flag || strings.HasPrefix(arg, flag+"=") })
}

func option(flag, value string) []string {
	if value == "" {
		return nil
	}
	return []string{flag, value}
}

// builtinArgs returns the arguments and variables of a CLI that is known. Every
// flag is given again on a resume, since the CLIs forget them.
func builtinArgs(program string, c Call) (args, env []string, known bool) {
	level, model, extra, f := cmp.Or(c.Permissions, "edit"), option("--model", c.Model), c.Agent.Args, strings.Fields
	switch program {
	case "claude":
		allow := map[string][]string{
			"read": {"--allowedTools", "Edit(/" + c.RunDir + "/**)"},
			"edit": f("--permission-mode acceptEdits --allowedTools Bash"),
			"full": f("--dangerously-skip-permissions"),
		}[level]
		return slices.Concat(f("-p --output-format stream-json --verbose"), allow, option("--add-dir", c.RunDir), model, option("--resume", c.Session.ID), extra),
			[]string{"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS=1"}, true
	case "codex":
		sandbox := map[string][]string{
			"read": f("--sandbox read-only"),
			"edit": {"--sandbox", "workspace-write", "--add-dir", c.RunDir},
			"full": f("--dangerously-bypass-approvals-and-sandbox"),
		}[level]
		dir := c.Spec.Dir // without --cd, a resumed thread stays in the folder of its last turn
		if level == "read" && c.Writes {
			// Codex has no read-only mode with an exception, so the run folder becomes its workspace.
			dir, sandbox = c.RunDir, []string{"--sandbox", "workspace-write",
				"-c", "sandbox_workspace_write.exclude_slash_tmp=true", "-c", "sandbox_workspace_write.exclude_tmpdir_env_var=true"}
		}
		return slices.Concat(f(`exec --json --skip-git-repo-check -c approval_policy="never"`), option("--cd", dir), sandbox,
			model, extra, option("resume", c.Session.ID), f("-")), nil, true
	case "opencode":
		if level == "read" {
			env = []string{`OPENCODE_PERMISSION={"bash":"deny","edit":{"*":"deny",` + strconv.Quote("*"+filepath.Base(c.RunDir)+"/*") + `:"allow"}}`}
		}
		return slices.Concat(f("run --format json --auto --print-logs --log-level ERROR"), []string{"--title=" + c.Title, "--dir", c.Spec.Dir},
			model, option("--session", c.Session.ID), extra), env, true
	case "gemini":
		mode := "yolo"
		if level == "read" {
			mode = ""
			if c.Writes {
				mode = "auto_edit"
			}
		}
		return slices.Concat(f("--skip-trust --output-format stream-json"), option("--approval-mode", mode), option("--include-directories", c.RunDir),
			model, option("--resume", c.Session.ID), extra), []string{"GEMINI_CLI_NO_RELAUNCH=true"}, true
	}
	return nil, nil, false
}

// Interactive returns the command with which a person goes on with a session, or nil if the program is not known.
func Interactive(a *loop.Agent, id string) []string {
	word, known := map[string]string{"claude": "--resume", "codex": "resume", "opencode": "--session", "gemini": "--resume"}[filepath.Base(a.Bin)]
	if !known || strings.HasPrefix(id, "-") {
		return nil
	}
	return []string{a.Bin, word, id}
}
