// Package server offers the calls of the dispatch protocol as MCP tools.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine"
)

const instructions = `Loopdesk decides what a run does next; you carry its messages.
Start a run with new. Call next, give the dispatch's message unchanged to the agent that it names, and when that agent has written its document call result with the dispatch's id.
At a stop, show the person the moves and record the one they choose with answer, gate, transition or pick. Never choose for them.
A reply's needs are those of child runs: call next on the path of each, make the move there, and then call next on the parent.
Call build-loop before you write or change a loop file.`

type server struct {
	mcp     *mcp.Server
	ctx     context.Context // used instead of each request's context, so that a call finishes even if the client cancels it
	runsDir string
	drive   engine.DriveOptions
	turn    sync.Mutex // held by a call that changes a run in Iterward's dialect, whose clients expect to wait and not to be refused
	err     error      // any errors from declaring the tools
}

// Serve speaks MCP on stdin and stdout until the client leaves or ctx ends.
func Serve(ctx context.Context, version, runsDir string, stderr io.Writer) error {
	about := &mcp.Implementation{Name: "loopdesk", Version: version}
	s := &server{
		mcp: mcp.NewServer(about, &mcp.ServerOptions{Instructions: instructions}),
		ctx: ctx, runsDir: runsDir, drive: engine.DriveOptions{Stderr: stderr},
	}
	s.addLoopTools()
	s.addRunTools()
	s.addHumanTools()
	if s.err != nil {
		return s.err
	}
	return s.mcp.Run(ctx, &mcp.StdioTransport{})
}

// tool describes an MCP tool to the client.
type tool struct {
	name, description string
	title             string
	readOnly          bool
	runsNodes         bool // it may run the loop's commands and agents, which can do anything
}

func (t tool) annotations() *mcp.ToolAnnotations {
	hints := &mcp.ToolAnnotations{Title: t.title, ReadOnlyHint: t.readOnly, OpenWorldHint: &t.runsNodes}
	if !t.readOnly {
		hints.DestructiveHint = &t.runsNodes
	}
	return hints
}

// addTool offers a tool whose arguments are the fields of A.
func addTool[A, R protocol.Reply](s *server, t tool, call func(A) (R, error)) {
	schema, err := jsonschema.For[A](nil)
	var resolved *jsonschema.Resolved
	if err == nil {
		// A slice or pointer gets the types [null, TYPE], but clients convert an argument only if it has a single type.
		for _, property := range schema.Properties {
			if len(property.Types) > 0 {
				property.Type, property.Types = property.Types[len(property.Types)-1], nil
			}
		}
		resolved, err = schema.Resolve(nil)
	}
	if err != nil {
		s.err = errors.Join(s.err, fmt.Errorf("the tool %s: %w", t.name, err))
		return
	}
	declared := &mcp.Tool{Name: t.name, Description: t.description, InputSchema: schema, Annotations: t.annotations()}
	s.mcp.AddTool(declared, func(_ context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		args, err := decode[A](request.Params.Arguments, resolved)
		if err != nil {
			return t.result(nil, protocol.UsageError(err.Error()))
		}
		return t.result(call(args))
	})
}

// addRunTool offers a tool that works on the run that its arguments name.
func addRunTool[A interface{ runRef() string }, R protocol.Reply](s *server, t tool, call func(*engine.Run, A) (R, error)) {
	addTool(s, t, func(args A) (R, error) {
		return protocol.On(t.name, args.runRef(), s.runsDir, func(r *engine.Run) (R, error) {
			if !t.readOnly && protocol.IterwardShapes(r) {
				s.turn.Lock()
				defer s.turn.Unlock()
			}
			return call(r, args)
		})
	})
}

func decode[A protocol.Reply](raw json.RawMessage, schema *jsonschema.Resolved) (A, error) {
	var args A
	fields := map[string]any{}
	if len(raw) == 0 {
		return args, schema.Validate(fields)
	}
	if err := json.Unmarshal(raw, &fields); err != nil {
		return args, errors.New("the arguments are not a JSON object")
	}
	if err := schema.Validate(fields); err != nil {
		return args, err
	}
	err := json.Unmarshal(raw, &args)
	return args, err
}

// result formats a reply as the text that the command of the same name prints.
func (t tool) result(reply protocol.Reply, failure error) (*mcp.CallToolResult, error) {
	var text strings.Builder
	switch {
	case protocol.IsUsage(failure):
		fmt.Fprintf(&text, "%s malformed call: %v", t.name, failure)
	case failure != nil:
		fmt.Fprintf(&text, "%s refused: %v", t.name, failure)
	default:
		if err := protocol.Write(&text, reply); err != nil {
			return nil, err
		}
	}
	content := &mcp.TextContent{Text: strings.TrimSuffix(text.String(), "\n")}
	return &mcp.CallToolResult{Content: []mcp.Content{content}, IsError: failure != nil}, nil
}
