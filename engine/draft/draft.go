// Package draft has an agent write or change a loop from a description in words.
//
// The agent may only read the project, and gives its files in its answer. They are checked and their tests are played
// in memory, so nothing of a draft is run, and nothing reaches the project before Draft.Create.
package draft

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// DefaultCostUSD is what a draft may cost unless the request says otherwise.
const DefaultCostUSD = 2

const (
	maxRepairs  = 3 // how often findings go back to the agent
	maxDuration = 20 * time.Minute
)

// Request says what to draft. Its paths are absolute.
type Request struct {
	Description string
	Dir         string // the project, in which the agent is started
	From        string // the loop to change; empty for a new loop
	// Path is the loop file that the draft is for. If it is empty, the agent names a new file in Dir.
	// If it equals From, the draft may hold new texts for that loop's files. Otherwise it holds only new files.
	Path    string
	Unsaved map[string]string // texts that are used instead of the files on disk, by path

	Agent   string  // a built-in agent; empty for the first that is installed
	Model   string  // empty for the agent's own
	CostUSD float64 // the most that all calls may cost together; zero for DefaultCostUSD

	// Progress is told each step in a line of text, perhaps on another goroutine. It may be nil.
	Progress func(line string)
}

// Draft is what the agent wrote.
type Draft struct {
	Loop     *loop.Loop // nil unless the draft is free of errors and its tests pass
	Files    []File     // the loop file first, and then the other files that are new or changed
	Findings string     // what is still wrong, as a person reads it; only warnings if Loop is set
	Cases    int        // how many test cases were played
	Remarks  string     // what the agent said besides its files
	Cost     string     // in words, such as "$0.25, 1200 tokens"
	Folder   string     // keeps the description and each answer, and the draft's files in its folder "files"
}

// File is one file of a draft.
type File struct {
	Path, Text string
	Exists     bool   // the draft changes the file, and does not add it
	Before     string // the text that it changes
}

// Make asks the agent for a draft, and sends the findings back until there are none, three times at most.
//
// The draft is nil if the request was refused before any call. Otherwise it holds whatever was paid for, and the error
// is nil exactly if its Loop is set.
func Make(ctx context.Context, r Request) (*Draft, error) {
	p, err := openProject(r)
	if err != nil {
		return nil, err
	}
	c, err := newConversation(ctx, r)
	if err != nil {
		return nil, err
	}
	defer c.close()

	best, err := converse(c, p)
	d := &best.Draft
	d.Cost, d.Folder = c.cost(), c.folder
	if keepErr := keepFiles(d, p.dir); keepErr != nil {
		c.progress("the draft's files cannot be kept: " + keepErr.Error())
	}
	switch {
	case ctx.Err() != nil:
		d.Loop = nil
		return d, ctx.Err()
	case d.Loop != nil:
		return d, nil
	}
	return d, err
}

// converse returns the last attempt that had no errors, or else the last one, and why it stopped asking.
func converse(c *conversation, p *project) (best attempt, err error) {
	first := p.firstPrompt()
	prompt, whole := first, first
	var last attempt
	for repairs := 0; ; repairs++ {
		answer, err := c.ask(prompt, whole)
		if err != nil {
			return best, err
		}
		last = p.check(readAnswer(answer), last)
		// Warnings go back only once, since the agent may have a reason to leave them.
		hadSoundDraft := best.Loop != nil
		if last.Loop != nil || !hadSoundDraft {
			best = last
		}
		switch {
		case last.Loop != nil && (last.problems == 0 || hadSoundDraft):
			return best, nil
		case repairs == maxRepairs:
			return best, errors.New("the draft still has errors after three repairs")
		}
		c.progress(fmt.Sprintf("findings: %d; repair %d of %d (%s so far)", last.problems, repairs+1, maxRepairs, c.cost()))
		prompt, whole = repairPrompt(last), first+earlierFiles(last)+repairPrompt(last)
	}
}
