package loop

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/shell"
	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// checkCommand reports the placeholders of a cmd whose values the shell would run as code.
func (c *compiler) checkCommand(t *Template, v *tree.Value) {
	texts, pasted := make([]string, len(t.Parts)), false
	for i, p := range t.Parts {
		texts[i] = p.Text
		if p.Ref != nil && p.Ref.Raw {
			texts[i], pasted = "code", true
			c.warn(codeRawPlaceholder, p.Ref.Span, fmt.Sprintf("{{{%s}}} is pasted into the command as code: whatever it holds will run", p.Ref.Name()),
				fmt.Sprintf("write {{%s}} unless you trust the value", p.Ref.Name()))
		}
	}
	command, holes := t.command(texts)
	refusals, err := command.Check()
	if err != nil && !pasted { // A raw placeholder may supply the missing syntax.
		at := t.Span
		if fault, ok := errors.AsType[*shell.SyntaxError](err); ok && strings.Count(v.Text, fault.Near) == 1 {
			at = c.wordIn(fault.Near, v.Inner, v.Range).span
		}
		// Without placeholders there is no value to protect, so this is only a warning: sh may still accept the command.
		report := c.warn
		if holes != nil {
			report = c.fail
		}
		report(codeShellSyntax, at, "the command cannot be parsed: "+err.Error(), "correct the command's syntax")
	}
	c.reportRefusals(refusals, holes)
}

// checkBash reports the placeholders of a node's cmd whose values only bash would run.
func (c *compiler) checkBash(n *Node) {
	if !n.Bash || n.Text.Refs() == nil {
		return
	}
	texts := make([]string, len(n.Text.Parts))
	for i, p := range n.Text.Parts {
		texts[i] = cmp.Or(p.Text, "code")
	}
	command, holes := n.Text.command(texts)
	c.reportRefusals(command.CheckBash(), holes)
}

func (c *compiler) reportRefusals(refusals []*shell.Refusal, holes []*Ref) {
	for _, r := range refusals {
		ref := holes[r.Hole]
		c.fail(codeUnsafePlaceholder, ref.Span, fmt.Sprintf("{{%s}} cannot be passed safely %s", ref.Name(), r.Place),
			fmt.Sprintf("pass it as an argument, or write {{{%s}}} to paste it in as code", ref.Name()))
	}
}

func shellField() field {
	return field{name: "shell", words: []string{"sh", "bash"}, fallback: "sh", help: "The shell that runs a cmd; bash runs with -o pipefail"}
}
