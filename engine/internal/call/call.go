// Package call carries out one call of a visit: it renders the prompt or
// command, runs it, and keeps its output in the run folder.
package call

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/proc"
	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/store"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Plan is a call with all of its text rendered. Running it reads no state.
type Plan struct {
	folder store.Folder
	visit  *machine.Visit
	node   *loop.Node
	base   string // the path of its files, without their extensions
	text   string
	unfit  error // a value that the node cannot be given, which fails it
	spec   proc.Spec
	agent  *agent.Call
	own    Agent // answers in place of the agent's program
}

// Result is what a call came to.
type Result struct {
	machine.Call
	Cancelled bool
	Warnings  []string
	Limit     *Limit // set if the call met a rate limit
}

// Tag marks the processes of a run's visit, so that a later driver can end what an earlier one left.
// It does not depend on how the folder is spelled, or on where it has been moved.
func Tag(s *machine.State, visit int) string {
	return store.Sum(fmt.Append(nil, s.ID, s.WorkDir, s.StartedAt.UnixMilli()))[:16] + "-" + strconv.Itoa(visit)
}

// Prepare renders the call of the scope's visit.
func Prepare(scope render.Scope, agents map[string]Agent) (*Plan, error) {
	n := scope.Loop.Node(scope.Visit.Node)
	text, err := scope.Text()
	if errors.Is(err, render.ErrAbsent) {
		return nil, err
	}
	unfit := err
	dir, err := scope.Dir()
	if err != nil {
		return nil, err
	}
	own, err := scope.Env(n.Env)
	if err != nil {
		return nil, err
	}
	p := newPlan(scope, n, text, dir)
	p.unfit = unfit
	if n.Kind == loop.Prompt {
		if err := p.prepareAgent(scope, agents); err != nil {
			return nil, err
		}
	}
	p.spec.Env = append(p.spec.Env, own...)
	return p, nil
}

func newPlan(scope render.Scope, n *loop.Node, text, dir string) *Plan {
	v := scope.Visit
	return &Plan{
		folder: scope.Folder, visit: v, node: n, text: text,
		base: strings.TrimSuffix(scope.Folder.VisitPath(v.Index, v.Node, ""), "."),
		spec: proc.Spec{Dir: dir, Env: slices.Concat(os.Environ(), runEnv(scope)), Timeout: n.Timeout, Tag: Tag(scope.State, v.Index)},
	}
}

func runEnv(scope render.Scope) []string {
	document := ""
	if scope.Visit.Document != "" {
		document = scope.Folder.Path(scope.Visit.Document)
	}
	return []string{
		"LOOP_RUN_ID=" + scope.State.ID,
		"LOOP_RUN_DIR=" + string(scope.Folder),
		"LOOP_NAME=" + scope.State.LoopName,
		"LOOP_NODE_ID=" + scope.Visit.Node,
		"LOOP_VISIT=" + strconv.Itoa(scope.Visit.Number),
		"LOOP_DOCUMENT=" + document,
	}
}

// Run makes the call. An error means that it could not be made or its output could not be kept.
func (p *Plan) Run(ctx context.Context) (result Result, err error) {
	if info, err := os.Stat(p.spec.Dir); err != nil || !info.IsDir() {
		return Result{}, fmt.Errorf("its working directory %s does not exist; make it", p.spec.Dir)
	}
	// The files come first: a call whose output cannot be kept must not start, and one may delete their folder.
	began := time.Now()
	out, err := p.openOutput()
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, out.close()) }()
	if p.unfit != nil {
		out.say(p.unfit.Error())
		_, err := fmt.Fprintln(out.stderr, p.unfit)
		return Result{Call: machine.Call{Exit: 1}}, err
	}
	if p.agent != nil {
		result, err = p.runAgent(ctx, out)
	} else {
		result, err = p.runCommand(ctx, out)
	}
	result.Millis = time.Since(began).Milliseconds()
	if result.TimedOut {
		out.say("timed out")
	}
	return result, err
}

func (p *Plan) path(ext string) string { return p.base + "." + ext }
