package call

import (
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/agent"
	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/internal/transcript"
)

// completeLive adds to what the one-way reader made of a killed live call, whose protocol that reader may not know.
func completeLive(ran *agent.Result, s *machine.State, note launchNote, base string) {
	if spent := lastUsage(base + ".transcript"); spent.Tokens() > ran.Usage.Tokens() || spent.CostUSD > ran.Usage.CostUSD {
		ran.Usage = machine.Usage{
			InputTokens: max(spent.InputTokens, ran.Usage.InputTokens), OutputTokens: max(spent.OutputTokens, ran.Usage.OutputTokens),
			CostUSD: max(spent.CostUSD, ran.Usage.CostUSD), CostUnknown: true, Incomplete: true,
		}
	}
	// The journal may have a session that the call began. One that the call was told not to resume is older than the call.
	if began := s.Sessions[note.SessionName]; ran.Session.ID == note.Session.ID && began.ID != note.Known && began.ID != "" {
		ran.Session = began
	}
	// A turn that succeeded may have been followed by one for a message, which the kill cut short.
	if ran.Exit == 0 && slices.ContainsFunc(s.Messages, func(m machine.Message) bool { return m.DeliveredTo == note.Visit }) {
		ran.Exit = 1
	}
}

// lastUsage returns what the latest call in a transcript had spent, as far as the file can be read.
func lastUsage(path string) machine.Usage {
	reader := transcript.NewReader(path, true)
	defer reader.Close()
	_, _ = reader.Refresh() // The run must go on, or end, even if the file is damaged.
	return reader.Usage()
}
