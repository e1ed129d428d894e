package loop

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
	"github.com/loopdesk/loopdesk/engine/loop/internal/esm"
)

// The default caps.
const (
	defaultOpens  = 3
	defaultVisits = 5
)

// compiler turns the parsed tree of a file into a Loop. It first validates the tree against the field table. The
// later steps skip invalid values and carry on, so that one pass finds every error.
type compiler struct {
	file
	opts  Options
	loop  *Loop
	root  *tree.Value // nil if the text cannot be read, or is too large
	names [namespaces]declaredNames

	lineage      lineage
	defaultAgent *tree.Value // defaults.agent, or the binding that replaces it

	found    []*Diagnostic
	guesses  int
	misspelt map[misspeltField]bool
	compiled bool // no error was found before the checks of the whole graph

	blankTargets map[edgePlace]bool // edges that name no target yet, and so only seem to park

	instances            map[*tree.Value]*Instance // by the key of a node
	instance             *Instance                 // of the node that is being compiled
	instanceSessionNames []string

	outputsRead []outputRead // checked once every node is compiled

	// These caches make sure that a value which an alias or a default repeats is compiled once.
	patterns  map[*tree.Value]*Pattern
	templates map[templateKey]*Template
	prompts   map[string]*Template   // by file
	modules   map[string]*esm.Module // by file; nil for one with errors
	briefs    map[string]*Template   // by bound agent
}

// misspeltField identifies a field that an object seems to have under a misspelt name.
type misspeltField struct {
	object *tree.Value
	field  string
}

func newCompiler(path string, text []byte, opts Options) *compiler {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	return &compiler{
		file: file{path, tree.NewSource(text)},
		opts: opts,
		loop: &Loop{
			Path:       path,
			Bindings:   opts.Bindings,
			Agents:     map[string]*Agent{},
			Sources:    map[string][]byte{path: slices.Clone(text)},
			nodes:      map[string]*Node{},
			countedPer: map[string][]string{},
		},
		blankTargets: map[edgePlace]bool{},

		instances: map[*tree.Value]*Instance{},
		misspelt:  map[misspeltField]bool{},
		patterns:  map[*tree.Value]*Pattern{},
		templates: map[templateKey]*Template{},
		modules:   map[string]*esm.Module{},
		briefs:    map[string]*Template{},
		prompts:   map[string]*Template{},
	}
}

func (c *compiler) compile(root *tree.Value) {
	if root.Kind == tree.Null {
		c.root = root
		c.fail(codeMissingField, c.span(tree.Range{}), "the file is empty", "give the loop a name, an entry and nodes")
		return
	}
	root = c.expand(root)
	if root == nil {
		return
	}
	nodes := withIDs(root.Get("nodes").Entries())
	if len(nodes) > maxNodes {
		c.fail(codeTooLarge, c.span(nodes[maxNodes].Key.Range), "the loop has more than the limit of 20,000 nodes", "split it into several loops")
		return
	}
	c.root = root
	c.declare(root, &tree.Value{Kind: tree.Map, Pairs: nodes})
	table := loopField()
	c.validate(root, table, table.name, tree.Range{Start: root.Start, End: root.Start})

	l := c.loop
	l.Entry, l.Sessions = root.Get("entry").String(), c.names[sessionNames].list
	l.NoCheckpoints = strings.EqualFold(root.Get("checkpoints").String(), "false")
	c.topLevelFields()
	c.worktrees(root.Get("worktrees"))
	c.loop.Git = GitSettings{OwnBranch: boolOf(root.Get("git").Get("own_branch")), ChangesSince: root.Get("git").Get("changes_since").String()}
	c.documents("on_answer")
	for _, p := range root.Get("agents").Entries() {
		l.Agents[p.Key.Text] = c.agent(p)
	}
	c.applyBindings()
	c.chooseDefaultAgent()
	l.Preamble = c.template(root.Get("defaults").Get("preamble"), inText)
	c.checkForeignTemplate(c.file, root.Get("defaults").Get("preamble"))
	for _, p := range nodes {
		var n *Node
		c.withInstance(p.Key, func() { n = c.node(p) })
		l.Nodes, l.nodes[n.ID] = append(l.Nodes, n), n
	}
	c.linkBranches(nodes)
	c.ending()
	for _, v := range root.Get("require").Elements() {
		c.requirement(v)
	}
	for _, v := range root.Get("hooks").Elements() {
		l.Observers = append(l.Observers, c.observer(v))
	}
	c.supervisor(root.Get("supervisor"))
	c.fallbacks()
	c.checkSetups()
	c.checkAnswerSchemas()
	c.checkFreezes(nodes)
	c.checkSessions()
	c.checkLive()
	c.checkOutputsRead()
	c.checkSharedItemReads()
	c.labels(nodes)
	c.checkCapCycles()
}

// topLevelFields compiles the top-level fields that both dialects have.
func (c *compiler) topLevelFields() {
	l, root, limits := c.loop, c.root, c.root.Get("limits")
	l.Name, l.Preflight = root.Get("name").String(), c.workspaceCheck(root.Get("preflight"))
	l.Limits = Limits{
		Opens:    cmp.Or(countOf(limits.Get("opens")), defaultOpens),
		CostUSD:  amountOf(limits.Get("cost_usd")),
		Tokens:   int64(countOf(limits.Get("tokens"))),
		Duration: durationOf(limits.Get("duration")),
	}
	if limits != nil {
		l.Limits.Span = c.span(limits.Range)
	}
	c.inputs(root.Get("inputs"))
}

func (c *compiler) requirement(v *tree.Value) {
	after := v.Get("after")
	if after.String() == "" {
		return
	}
	id, label, ok := strings.Cut(after.Text, ".")
	if !ok {
		c.fail(codeBadValue, c.span(after.Range), "after names no edge", "write NODE.EDGE, such as test.exit_0 or sign-off.approve")
		return
	}
	if c.checkDeclared(nodeNames, c.wordIn(id, after.Inner, after.Range)) {
		var labels []string
		for _, e := range c.loop.Node(id).Edges {
			labels = append(labels, e.Label)
		}
		labels = slices.Compact(labels)
		if !slices.Contains(labels, label) {
			rest := tree.Range{Start: after.Inner.Start + len([]rune(id)), End: after.Inner.End}
			c.reportUnknown(codeUnknownEdge, c.wordIn(label, rest, after.Range), fmt.Sprintf("%s has no edge %q", id, label),
				labels, "use "+cmp.Or(joinWithOr(labels), "a node that has edges"))
		}
	}
	c.loop.Require = append(c.loop.Require, Requirement{
		Reach: v.Get("reach").String(), After: id, Edge: label, Since: v.Get("since").Strings(), Span: c.span(v.Range),
	})
}

// ownOrDefault returns a node's own value for key, or else the value under defaults.
func (c *compiler) ownOrDefault(node *tree.Value, key string) *tree.Value {
	return cmp.Or(node.Get(key), c.root.Get("defaults").Get(key))
}
