package rehearse

import (
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// withPreamble returns a visit's prompt as its agent gets it.
func (f *frame) withPreamble(v *machine.Visit, prompt string) (string, error) {
	if v.Kind != loop.Prompt || v.External || !f.beginsConversation(v) {
		return prompt, nil
	}
	preamble, err := f.loop.Preamble.Render(f.scope(v).Value)
	if strings.TrimSpace(preamble) == "" {
		return prompt, err
	}
	return strings.TrimRight(preamble, "\n") + "\n\n" + prompt, err
}

// beginsConversation reports whether the next call of a prompt's visit starts a session.
func (f *frame) beginsConversation(v *machine.Visit) bool {
	n := f.loop.Node(v.Node)
	switch {
	case n.Session == "":
		return true
	case v.Retries > 0:
		return false
	case n.NewSession:
		return true
	}
	for _, earlier := range slices.Backward(f.state.Visits[:v.Index-1]) {
		_, called := f.world.outputs[earlier.Index]
		if other := f.loop.Node(earlier.Node); called && other.Session == n.Session {
			return f.loop.Agents[other.Agent].Bin != f.loop.Agents[n.Agent].Bin
		}
	}
	return true
}
