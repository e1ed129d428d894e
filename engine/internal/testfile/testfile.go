// Package testfile reads the text of a loop test, NAME.test.yaml, into cases with source positions.
package testfile

import "github.com/loopdesk/loopdesk/engine/loop"

// Text is a value in the file, with its position.
type Text struct {
	Value string
	Span  loop.Span
}

// File is a test file. It names either a Loop or a Preset.
type File struct {
	Loop   Text // a path, from the test file's folder
	Preset Text
	Params map[string]string
	Cases  []Case
}

// Case is one scripted run, and what is expected of it.
type Case struct {
	Name    Text
	Input   string
	Inputs  map[string]string
	Play    []Script
	Path    []Text // nil if none is expected
	Status  Text
	Prompts []Prompt
	Outputs []Output
}

// Output is the text that one of the run's outputs must have.
type Output struct {
	Name, Want Text
}

// Script lists the results of a node, one for each time that the run reaches it.
type Script struct {
	Node    Text
	Results []Line
}

// Line is a result, with its position in the file.
type Line struct {
	Result
	Span loop.Span
}

// Prompt lists the texts that a node's last prompt must contain.
type Prompt struct {
	Node     Text
	Contains []Text
}

// Result is the result of a visit, or an action of a person. The zero Result is a call that succeeds and prints
// nothing.
type Result struct {
	Status   string `yaml:"status,omitempty"`   // of a document; the outcome of a route; the choice at a gate; unchanged at a commit; the side of a condition
	Document string `yaml:"document,omitempty"` // its text, for later placeholders

	Exit    int     `yaml:"exit,omitempty"`
	Stdout  string  `yaml:"stdout,omitempty"`
	Stderr  string  `yaml:"stderr,omitempty"`
	CostUSD float64 `yaml:"cost_usd,omitempty"`
	Tokens  int     `yaml:"tokens,omitempty"`

	Questions     []string `yaml:"questions,omitempty"`      // asked with the document; an outcome with ask gets one by default
	Problems      []string `yaml:"problems,omitempty"`       // the verdict of the document's guard
	EntryProblems []string `yaml:"entry_problems,omitempty"` // the verdict of the next node's entry check

	Answer string `yaml:"answer,omitempty"` // to the first question that waits
	Option string `yaml:"option,omitempty"`
	Move   string `yaml:"move,omitempty"` // the node that a human move leads to
	Note   string `yaml:"note,omitempty"` // of a decision or a human move

	Values map[string]string `yaml:"values,omitempty"` // the answers to a gate's ask

	Outputs map[string]string `yaml:"outputs,omitempty"` // of a subloop's child
	Pick    string            `yaml:"pick,omitempty"`    // the index of the item that is merged, or none

	// One of these stands in for the task list of an each or a subloop.
	Tasks     []string `yaml:"tasks,omitempty"`      // the tasks themselves
	TasksText string   `yaml:"tasks_text,omitempty"` // the text of the file
	TasksFile string   `yaml:"tasks_file,omitempty"` // another file, from the test file's folder
}
