package loop

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// everyAgent is the key of Options.Bindings for the external agents that no other key names.
const everyAgent = "*"

// applyBindings turns the external agents that Options bind into launched ones.
func (c *compiler) applyBindings() {
	bindings := maps.Clone(c.opts.Bindings)
	delete(bindings, defaultAgent)
	if len(bindings) == 0 {
		return
	}
	var external []string
	launched := map[string]*Agent{}
	for _, name := range builtinAgents() {
		launched[name] = c.builtinAgent(name, Span{})
	}
	for _, name := range slices.Sorted(maps.Keys(c.loop.Agents)) {
		if a := c.loop.Agents[name]; a.External {
			external = append(external, name)
		} else {
			launched[name] = a
		}
	}
	// A binding has no place in the file.
	top, targets := c.span(tree.Range{}), slices.Sorted(maps.Keys(launched))
	for _, name := range slices.Sorted(maps.Keys(bindings)) {
		switch to := bindings[name]; {
		case launched[to] == nil:
			c.reportUnknown(codeUnknownAgent, word{text: to, span: top}, fmt.Sprintf("--agent: there is no agent %q to launch", to), targets, "use "+joinWithOr(targets))
		case external == nil:
			c.fail(codeUnknownAgent, top, "--agent: the loop has no external agent to bind", "leave out --agent, and name the agent in the file")
		case name != everyAgent && !slices.Contains(external, name):
			c.reportUnknown(codeUnknownAgent, word{text: name, span: top}, fmt.Sprintf("--agent: the loop has no external agent %q", name), external, "use "+joinWithOr(external))
		}
	}
	for _, name := range external {
		if to := launched[cmp.Or(bindings[name], bindings[everyAgent])]; to != nil {
			c.loop.Agents[name] = c.loop.Agents[name].boundTo(*to)
			c.briefs[name] = c.brief(c.loop.Agents[name])
		}
	}
}

// boundTo returns a copy of to that has a's name, and a's settings where a has any.
func (a *Agent) boundTo(to Agent) *Agent {
	to.Name, to.Span = a.Name, a.Span
	to.Model, to.Permissions = cmp.Or(a.Model, to.Model), cmp.Or(a.Permissions, to.Permissions)
	to.Live, to.CanAsk = cmp.Or(a.Live, to.Live), cmp.Or(a.CanAsk, to.CanAsk)
	to.Args = slices.Concat(to.Args, a.Args)
	if a.Env != nil {
		env := map[string]*Template{}
		maps.Copy(env, to.Env)
		maps.Copy(env, a.Env)
		to.Env = env
	}
	return &to
}

// brief returns agents/NAME.md as a prompt without placeholders, or nil if there is no such file.
func (c *compiler) brief(a *Agent) *Template {
	if strings.ContainsAny(a.Name, "/\\\x00") {
		return nil
	}
	name := filepath.Join("agents", a.Name+".md")
	data, err := c.readWhole(c.resolvePath(name))
	if err != nil {
		// A stored run has a copy of every brief that existed, so a failed read means that there was none.
		if !c.opts.Stored && !errors.Is(err, fs.ErrNotExist) {
			c.fail(codeUnreadable, a.Span, fmt.Sprintf("cannot read the brief %s: %s", name, errorText(err)), "make it a readable text file, or remove it")
		}
		return nil
	}
	in := file{c.resolvePath(name), tree.NewSource(data)}
	if p, bad := in.src.Unreadable(); bad {
		c.fail(codeEncoding, a.Span, fmt.Sprintf("in the brief %s, %s", name, p.Message), "save it as plain UTF-8 text").note(in.span(p.Range), "here in the brief")
	}
	text := strings.TrimLeft(withoutFrontmatter(in.src.Text), "\n")
	if strings.TrimSpace(text) == "" {
		return nil
	}
	return &Template{Parts: []Part{{Text: text}}, Span: in.span(in.src.All().Range)}
}

func withoutFrontmatter(text string) string {
	read := 0
	for line := range strings.Lines(text) {
		switch fence := strings.TrimRight(line, " \t\n") == "---"; {
		case read == 0 && !fence:
			return text
		case read > 0 && fence:
			return text[read+len(line):]
		}
		read += len(line)
	}
	return text
}
