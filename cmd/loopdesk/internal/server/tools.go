package server

import (
	"github.com/loopdesk/loopdesk/cmd/loopdesk/internal/protocol"
	"github.com/loopdesk/loopdesk/engine"
)

type loopArgs struct {
	Config string `json:"config" jsonschema:"The path of the loop file"`
}

type runArgs struct {
	Run string `json:"run" jsonschema:"The run: the path of its run.json or its folder, or its id. A run that exists may also be named by the beginning of its id, or as last"`
}

func (a runArgs) runRef() string { return a.Run }

func (s *server) addLoopTools() {
	type initArgs struct {
		To string `json:"to,omitempty" jsonschema:"A folder that does not exist yet; loops/default if left out"`
	}
	addTool(s, tool{name: "init", title: "Write the default loop", description: "Write a plan, gate, build, verify loop with its hooks and agent briefs."},
		func(a initArgs) (protocol.Initialized, error) { return protocol.Init(a.To) })
	addTool(s, tool{name: "build-loop", title: "Learn to write a loop", description: "Get the instructions for designing a loop file with the user.", readOnly: true},
		func(struct{}) (protocol.Text, error) { return protocol.BuildLoop(), nil })
	addTool(s, tool{name: "compile", title: "Compile a loop", description: "Get a loop with every outcome resolved to its target.", readOnly: true},
		func(a loopArgs) (protocol.Compiled, error) { return protocol.Compile(a.Config) })
	addTool(s, tool{name: "check", title: "Check a loop", description: "List a loop file's errors and warnings, each with its place and fix. Runs nothing.", readOnly: true},
		func(a loopArgs) (protocol.Checked, error) { return protocol.Check(a.Config), nil })
}

func (s *server) addRunTools() {
	type newArgs struct {
		loopArgs
		runArgs
		Inputs map[string]string `json:"inputs,omitempty" jsonschema:"The loop's inputs by name"`
	}
	type resultArgs struct {
		runArgs
		ID *int `json:"id,omitempty" jsonschema:"The dispatch to close. Give it, so that a repeated call is refused"`
	}
	type validateArgs struct {
		runArgs
		Artifact string `json:"artifact" jsonschema:"The artifact's name in the loop"`
	}
	addTool(s, tool{name: "new", title: "Start a run", description: "Start a run in a new or empty folder, after the loop's preflight."},
		func(a newArgs) (protocol.Started, error) {
			return protocol.New(s.ctx, a.Config, a.Run, s.runsDir, a.Inputs, s.drive.Stderr)
		})
	addRunTool(s, tool{name: "next", title: "Get the next move", runsNodes: true, description: "Run the nodes that need no outside agent, then get the run's next move: a dispatch, a stop or a wait. Safe to repeat."},
		func(r *engine.Run, _ runArgs) (protocol.Move, error) { return protocol.Next(s.ctx, r, s.drive) })
	addRunTool(s, tool{name: "result", title: "Submit a document", runsNodes: true, description: "Close the open dispatch by the document that its agent wrote, and get the next move."},
		func(r *engine.Run, a resultArgs) (protocol.Move, error) {
			return protocol.Result(s.ctx, r, a.ID, s.drive)
		})
	addRunTool(s, tool{name: "dispatch", title: "Get the open dispatch", description: "Read the open dispatch and its message.", readOnly: true},
		func(r *engine.Run, _ runArgs) (*protocol.OpenDispatch, error) { return protocol.Dispatch(r) })
	addRunTool(s, tool{name: "show", title: "Show a run", description: "Read where a run stands.", readOnly: true},
		func(r *engine.Run, _ runArgs) (protocol.Reply, error) { return protocol.Show(s.ctx, r) })
	addRunTool(s, tool{name: "validate", title: "Try a guard", description: "Run an artifact's guard on its latest file, without moving the run."},
		func(r *engine.Run, a validateArgs) (protocol.Text, error) {
			return protocol.Validate(s.ctx, r, a.Artifact)
		})
}

func (s *server) addHumanTools() {
	const human = " This is a person's move: call it only with what they chose. It must not be auto-approved."
	type answerArgs struct {
		runArgs
		Answers []protocol.Answer `json:"answers" jsonschema:"For each question its id, the option's key or custom, and the person's words"`
	}
	type gateArgs struct {
		runArgs
		Gate     string `json:"gate" jsonschema:"The gate that the run waits at"`
		Decision string `json:"decision" jsonschema:"approved, rejected, or the decision of another of the stop's gate moves"`
		Note     string `json:"note,omitempty" jsonschema:"The person's words for the next step; a rejection needs them, or a comment"`

		Comments []protocol.Comment `json:"comments,omitempty" jsonschema:"The person's comments on files and lines; the next step gets them after the note"`
		Values   map[string]string  `json:"values,omitempty" jsonschema:"The person's values for the stop's ask, by name"`
	}
	type transitionArgs struct {
		runArgs
		To   string `json:"to" jsonschema:"The target of one of the stop's transition moves"`
		Note string `json:"note" jsonschema:"Why, in the person's words"`
	}
	type pickArgs struct {
		runArgs
		Item string `json:"item" jsonschema:"The item of one of the stop's pick moves: its number, or none"`
	}
	addRunTool(s, tool{name: "answer", title: "Answer questions", description: "Record answers to pending questions, all or none." + human},
		func(r *engine.Run, a answerArgs) (protocol.Answered, error) {
			return protocol.AnswerAll(s.ctx, r, a.Answers)
		})
	addRunTool(s, tool{name: "gate", title: "Decide at a gate", description: "Record an approval, a rejection or another choice at a gate." + human},
		func(r *engine.Run, a gateArgs) (protocol.Decided, error) {
			return protocol.Gate(s.ctx, r, protocol.Verdict{Gate: a.Gate, Decision: a.Decision, Note: a.Note, Comments: a.Comments, Values: a.Values})
		})
	addRunTool(s, tool{name: "transition", title: "Move a run", description: "Move the run along a human move of its state." + human},
		func(r *engine.Run, a transitionArgs) (protocol.Transitioned, error) {
			return protocol.Transition(s.ctx, r, a.To, a.Note)
		})
	addRunTool(s, tool{name: "pick", title: "Pick a result", description: "Pick the item of a subloop whose work is merged, or none." + human},
		func(r *engine.Run, a pickArgs) (protocol.Picked, error) { return protocol.Pick(s.ctx, r, a.Item) })
}
