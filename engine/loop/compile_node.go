package loop

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

func (c *compiler) node(p tree.Pair) *Node {
	v := p.Value
	n := &Node{
		ID:       p.Key.Text,
		Instance: c.instance,
		OnEnter:  c.workspaceCheck(v.Get("on_enter")),
		Kind:     Kind(v.Get("type").String()),
		Span:     c.span(p.Key.Range),
		Body:     c.span(tree.Range{Start: p.Key.Start, End: p.End}),
	}
	switch n.Kind {
	case Prompt:
		c.callSettings(n, v)
		c.prompt(n, v)
	case Command:
		c.callSettings(n, v)
		n.Text = c.template(v.Get("cmd"), inCommand)
		n.Bash = c.ownOrDefault(v, "shell").String() == "bash"
		c.checkBash(n)
	case If:
		c.ifNode(n, v)
	case Gate:
		c.gate(n, v)
	case Stop:
		n.Failed, n.Incomplete = v.Get("status").String() == "failed", v.Get("status").String() == "incomplete"
	case Each:
		c.each(n, v)
	case Parallel:
		c.parallel(n, v)
	case Subloop:
		c.subloop(n, v)
	case Commit:
		n.Text = c.template(v.Get("message"), inText)
		c.addEdge(n, Edge{Kind: OnUnchanged, Label: "unchanged"}, v.Get("on").Get("unchanged"))
		c.gitSettings(n, v)
	case Revert:
		n.RevertTo = v.Get("to").String()
		if n.RevertTo == n.ID {
			c.fail(codeBadTarget, c.span(v.Get("to").Range), n.ID+" would revert to itself, which undoes nothing", revertSuggestion)
		}
		c.gitSettings(n, v)
	}
	for _, to := range v.Get("human").Elements() {
		c.addEdge(n, Edge{Kind: OnHuman, Label: "human"}, to)
	}
	return n
}

// callSettings compiles the fields that prompt and command nodes have in common.
func (c *compiler) callSettings(n *Node, v *tree.Value) {
	n.Writes = v.Get("writes").String()
	n.Terminal = boolOf(v.Get("terminal"))
	n.Timeout = durationOf(c.ownOrDefault(v, "timeout"))
	n.IdleTimeout = durationOf(c.ownOrDefault(v, "idle_timeout"))
	n.Env = c.env(v.Get("env"))
	n.Schema = c.answerSchema(v.Get("schema"))
	n.When = c.expression(v.Get("when"))
	n.Cwd = c.template(v.Get("cwd"), inText)

	n.Retry = Retry{Times: countOf(v.Get("retry").Get("times")), Delay: durationOf(v.Get("retry").Get("delay"))}
	switch route := v.Entry("route"); {
	case n.Writes != "" && route.Key != nil:
		c.fail(codeConflict, c.span(route.Key.Range), n.ID+" has both writes and route", "remove one: a node is routed by its document or by its answer")
	case n.Writes != "":
		c.outcomeEdges(n, v, "writes a document")
	case route.Key != nil:
		c.routeEdges(n, v)
	default:
		c.resultEdges(n, v)
	}
	c.visitCap(n, v)
}

// visitCap compiles max_visits, visits_per and on_cap.
func (c *compiler) visitCap(n *Node, v *tree.Value) {
	visits, builtin := c.ownOrDefault(v, "max_visits"), defaultVisits
	if n.Writes != "" {
		visits, builtin = cmp.Or(v.Get("max_visits"), c.root.Get("limits").Get("opens")), defaultOpens
	}
	if per := v.Get("visits_per"); per.String() == n.ID {
		c.fail(codeBadTarget, c.span(per.Range), n.ID+" would reset its own count of visits, and never reach its cap", "name the node that begins each round, such as an each")
	}
	n.VisitsPer = v.Get("visits_per").String()
	if n.VisitsPer != "" {
		c.loop.countedPer[n.VisitsPer] = append(c.loop.countedPer[n.VisitsPer], n.ID)
	}
	n.MaxVisits, n.CapSpan = builtin, n.Span
	if visits != nil {
		n.MaxVisits, n.CapSpan = countOf(visits), c.span(visits.Range)
	}
	c.capEdge(n, v)
}

func (c *compiler) env(v *tree.Value) map[string]*Template {
	if len(v.Entries()) == 0 {
		return nil
	}
	env := map[string]*Template{}
	for _, p := range v.Pairs {
		env[p.Key.Text] = c.template(p.Value, inText)
	}
	return env
}

func (c *compiler) prompt(n *Node, v *tree.Value) {
	n.Session, n.NewSession = v.Get("session").String(), boolOf(v.Get("new_session"))
	n.Text = c.template(v.Get("prompt"), inText)
	c.checkForeignTemplate(c.file, v.Get("prompt"))
	c.checkForeignTemplate(c.file, v.Get("system"))
	switch name := v.Get("prompt_file"); {
	case name != nil && n.Text != nil:
		c.fail(codeConflict, c.span(v.Entry("prompt_file").Key.Range), n.ID+" has both prompt and prompt_file", "remove one of them")
	case name.Is(tree.Scalar):
		n.Text = c.promptFile(name)
	case c.lacks(v, "prompt") && c.lacks(v, "prompt_file") && c.lacks(v, "writes"):
		c.fail(codeMissingField, n.Span, n.ID+" has no prompt", "add prompt, or prompt_file with the name of a file that holds it")
	}
	c.bindAgent(n, v)
	n.Text = cmp.Or(n.Text, c.briefs[n.Agent])
	c.agentSettings(n, v)
}

// agentSettings compiles what a node's agent is called with. An agent's own setting takes precedence over the one under defaults.
func (c *compiler) agentSettings(n *Node, v *tree.Value) {
	a := cmp.Or(c.loop.Agents[n.Agent], &Agent{})
	n.Model = cmp.Or(v.Get("model").String(), a.Model, c.defaultModel(v))
	n.Permissions = cmp.Or(v.Get("permissions").String(), a.Permissions, c.ownOrDefault(v, "permissions").String())
	n.Setup = c.setup(v, a.Setup)
	n.CanAsk = *cmp.Or(optionalBool(v.Get("can_ask")), a.CanAsk, optionalBool(c.ownOrDefault(v, "can_ask")), new(false))
}

func (c *compiler) promptFile(name *tree.Value) *Template {
	path := c.resolvePath(name.Text)
	if t := c.prompts[path]; t != nil {
		return t
	}
	data, err := c.read(path)
	if err != nil {
		c.fail(codeUnreadable, c.span(name.Range), fmt.Sprintf("cannot read the prompt file %q: %s", name.Text, errorText(err)),
			"create it, or correct the path, which starts from the loop file's folder")
		return nil
	}
	if len(data) > maxRendered {
		c.fail(codeTooLarge, c.span(name.Range), "the prompt file is larger than the limit of 16 MiB", "give the agent the file's path in a short prompt")
		return nil
	}
	in, before := file{path, tree.NewSource(data)}, len(c.found)
	if p, bad := in.src.Unreadable(); bad {
		c.reportTextProblem(in, p)
	}
	if strings.TrimSpace(in.src.Text) == "" {
		c.warn(codeMissingField, c.span(name.Range), fmt.Sprintf("the prompt file %q is empty", name.Text), "write the prompt in it")
		before = len(c.found)
	}
	c.prompts[path] = c.parseTemplate(in, in.src.All(), inText)
	c.checkForeignTemplate(in, in.src.All())
	// Findings are shown in the loop file, which is the one being checked or
	// edited, with a note at their place in the prompt file.
	for _, d := range c.found[before:] {
		d.note(d.Span, "here in the prompt file")
		d.Message = fmt.Sprintf("line %d of %s: %s", d.Span.Start.Line, name.Text, d.Message)
		d.Span = c.span(name.Range)
	}
	return c.prompts[path]
}
