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
	"github.com/loopdesk/loopdesk/engine/internal/workspace"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// Plan is a call with all of its text rendered. Running it reads no state.
type Plan struct {
	folder    store.Folder
	visit     *machine.Visit
	node      *loop.Node
	basePath  string // the path of its files, without their extensions
	text      string
	renderErr error // why the text could not be rendered; the call then fails with exit 1
	spec      proc.Spec
	agent     *agent.Call
	git       *gitPlan   // set for a commit or revert node
	merge     *mergePlan // set for a git step of the merge queue
	inProcess Agent      // if set, it is called instead of the agent's program

	carried   []machine.Message // the queued messages that the prompt holds
	followsUp bool              // the prompt holds only those

	knownSession string // the id that the journal has for the node's session
}

// Result is the outcome of a call.
type Result struct {
	machine.Call
	Cancelled bool
	Warnings  []string
	Limit     *Limit // set if the call ran into a rate limit

	Heard  bool             // the prompt is known to have reached the model
	Resume *machine.Session // the conversation that another call could go on with, or nil
}

// Tag returns the marker for the processes of a visit, so that a later driver can stop those that an earlier one left behind.
// It does not depend on the path of the run folder, which may be moved.
func Tag(s *machine.State, visit int) string {
	return store.Sum(machine.Identity(s))[:16] + "-" + strconv.Itoa(visit)
}

// Prepare renders the call of the scope's visit. wantsLive is the driver's choice for an agent on which the loop is silent.
func Prepare(scope render.Scope, agents map[string]Agent, wantsLive bool) (*Plan, error) {
	n := nodeAsCalled(scope.Loop, scope.Visit)
	text, err := scope.Text()
	if errors.Is(err, render.ErrAbsent) {
		return nil, err
	}
	renderErr := err
	dir, err := scope.Dir()
	if err != nil {
		return nil, err
	}
	nodeEnv, err := scope.Env(n.Env)
	if err != nil {
		return nil, err
	}
	p := newPlan(scope, n, text, dir)
	p.renderErr = renderErr
	if n.Kind == loop.Prompt {
		if err := p.prepareAgent(scope, agents); err != nil {
			return nil, err
		}
		p.prepareTalk(scope, wantsLive)
	}
	if n.Kind == loop.Commit && n.Step != "" {
		p.merge = prepareMerge(scope, n)
		p.spec.Dir = p.merge.workDir // The child's worktree may be gone, as when the step is repeated after it has removed that.
	} else if n.Kind == loop.Commit || n.Kind == loop.Revert {
		p.git = prepareGit(scope, n)
	}
	p.spec.Env = append(p.spec.Env, nodeEnv...)
	return p, nil
}

func newPlan(scope render.Scope, n *loop.Node, text, dir string) *Plan {
	v, env := scope.Visit, os.Environ()
	if scope.State.Worktree != nil || v.Child > 0 { // Started from a git hook, the run has variables that name the user's own checkout.
		env = workspace.WithoutLocalEnv(env)
	}
	return &Plan{
		folder: scope.Folder, visit: v, node: n, text: text,
		basePath: strings.TrimSuffix(scope.Folder.VisitPath(v.Index, v.Node, ""), "."),
		spec:     proc.Spec{Dir: dir, Env: slices.Concat(env, runEnv(scope)), Timeout: n.Timeout, Tag: Tag(scope.State, v.Index)},
	}
}

func runEnv(scope render.Scope) []string {
	document := ""
	if scope.Visit.Document != "" {
		document = scope.Folder.Path(scope.Visit.Document)
	}
	return []string{
		"LOOP_RUN_ID=" + scope.State.ID,
		"LOOP_ROOT_RUN_ID=" + scope.State.Root(),
		"LOOP_RUN_DIR=" + string(scope.Folder),
		"LOOP_NAME=" + scope.State.LoopName,
		"LOOP_NODE_ID=" + scope.Visit.Node,
		"LOOP_VISIT=" + strconv.Itoa(scope.Visit.Number),
		"LOOP_DOCUMENT=" + document,
	}
}

// Run makes the call. An error means that it could not be started or its output could not be saved.
func (p *Plan) Run(ctx context.Context) (result Result, err error) {
	if info, err := os.Stat(p.spec.Dir); err != nil || !info.IsDir() {
		return Result{}, fmt.Errorf("its working directory %s does not exist; create it", p.spec.Dir)
	}
	// Open the files first: a call must not start if its output cannot be saved, and the call itself may delete their folder.
	began := time.Now()
	out, err := p.openOutput()
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, out.close()) }()
	if p.renderErr != nil {
		out.logNotice(p.renderErr.Error())
		_, err := fmt.Fprintln(out.stderr, p.renderErr)
		return Result{Call: machine.Call{Exit: 1}}, err
	}
	switch {
	case p.agent != nil && p.visit.Index > 0:
		result, err = p.runRecorded(ctx, out)
	case p.agent != nil:
		result, err = p.runAgent(ctx, out, nil)
	case p.merge != nil:
		result, err = p.runMerge(ctx, out)
	case p.git != nil:
		result, err = p.runGit(ctx, out)
	default:
		result, err = p.runCommand(ctx, out)
	}
	result.Millis = time.Since(began).Milliseconds()
	if result.TimedOut {
		out.logNotice("timed out")
	}
	return result, err
}

func (p *Plan) path(ext string) string { return p.basePath + "." + ext }
