package loop

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

const hookSuggestion = `write "FILE#EXPORT", such as "./hooks.mts#check"`

// checkField describes a check in the YAML dialect. It is written as a hook, or as a map with cmd, timeout and
// any fields in more.
func checkField(name, help string, more ...field) field {
	return field{name: name, shape: shapeHook, help: help + `, as { cmd: … } or "./FILE#EXPORT"`, fields: append(more,
		field{name: "cmd", required: more == nil, help: "A command for sh, with the context as JSON on stdin; exit 0 accepts"},
		field{name: "timeout", shape: shapeDuration, help: "How long the command may take"},
	)}
}

// workspaceCheckField describes a check that may also be the built-in one for uncommitted changes.
func workspaceCheckField(name, help string) field {
	return checkField(name, help, field{name: "clean", shape: shapeBool, fallback: "false", help: "Refuse if the repository has uncommitted changes"})
}

func guardField() field {
	guard := checkField("guard", "The check of the document: { requires, headings }, or code",
		field{name: "requires", shape: shapeList, elem: &field{}, help: "Keys that the document must have"},
		field{name: "headings", shape: shapeList, elem: &field{}, help: "Headings that the document must have"},
	)
	guard.fallback = "a status in the frontmatter"
	return guard
}

// splitHook returns the two halves of FILE#EXPORT.
func splitHook(hook string) (path, export string, ok bool) {
	i := strings.LastIndex(hook, "#")
	path, export = hook[:max(i, 0)], hook[i+1:]
	return path, export, path != "" && export != "" && !strings.ContainsAny(export, " \n")
}

// check compiles a check in any of its forms. It is nil if there is none.
func (c *compiler) check(v *tree.Value) *Check {
	if v == nil {
		return nil
	}
	cmd := v.Get("cmd")
	check := &Check{
		Requires: v.Get("requires").Strings(), Headings: v.Get("headings").Strings(),
		Clean: boolOf(v.Get("clean")), Cmd: cmd.String(), Timeout: durationOf(v.Get("timeout")), Span: c.span(v.Range),
	}
	switch path, export, isHook := splitHook(v.Text); {
	case isHook:
		check.Hook, check.Module, check.Export = v.Text, c.resolvePath(path), export
		if !c.opts.Stored || c.lineage.isChild { // A child's run is started from this compilation, and needs the modules.
			c.checkExport(v, path, check)
		}
	case cmd.Is(tree.Scalar):
		c.validateCheckCommand(v, cmd)
	case v.Get("timeout") != nil && c.lacks(v, "cmd"):
		c.fail(codeConflict, c.span(v.Entry("timeout").Key.Range), "only a command has a timeout", "remove it, or add cmd")
	}
	return check
}

// workspaceCheck compiles a preflight or an entry check, which must have something to check.
func (c *compiler) workspaceCheck(v *tree.Value) *Check {
	check := c.check(v)
	if v.Is(tree.Map) && c.lacks(v, "cmd") && c.lacks(v, "clean") && v.Get("timeout") == nil {
		c.fail(codeMissingField, check.Span, "the check has no cmd", "add cmd, or clean: true")
	}
	if check != nil && check.Cmd == "" && check.Hook == "" && !check.Clean {
		return nil
	}
	return check
}

func (c *compiler) validateCheckCommand(v, cmd *tree.Value) {
	if strings.TrimSpace(cmd.Text) == "" {
		c.fail(codeBadValue, c.span(cmd.Range), "cmd is empty", "give a command for sh")
	}
	for _, name := range []string{"requires", "headings", "clean"} {
		if key := v.Entry(name).Key; key != nil {
			c.fail(codeConflict, c.span(key.Range), "a check with a cmd takes no "+name, "remove one of them: the command is the whole check")
		}
	}
	for i := range len(cmd.Text) {
		if ref, length := scanPlaceholder(cmd.Text[i:]); ref != nil {
			c.warn(codeUnknownPlaceholder, c.wordIn(cmd.Text[i:i+length], cmd.Inner, cmd.Range).span,
				fmt.Sprintf("{{%s}} is not filled in: a check's cmd has no placeholders", ref.Name()), `read "$LOOP_FILE", or the JSON on stdin`)
			return
		}
	}
}

// resolvePath returns the absolute path of a file that the loop names. A relative path starts from the loop
// file's folder.
func (c *compiler) resolvePath(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(filepath.Dir(c.path), path)
}
