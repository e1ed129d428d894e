package agent

import "github.com/loopdesk/loopdesk/engine/internal/machine"

// claudeTokens is the usage of one message, or of a turn without its subagents.
type claudeTokens struct {
	Input      int64 `json:"input_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	Output     int64 `json:"output_tokens"`
}

func (t claudeTokens) usage() machine.Usage {
	return machine.Usage{InputTokens: t.Input + t.CacheRead + t.CacheWrite, OutputTokens: t.Output}
}

// claudeModels is the usage of each model, by its name. It includes subagents.
type claudeModels map[string]struct {
	InputTokens, CacheReadInputTokens, CacheCreationInputTokens, OutputTokens int64
	CostUSD                                                                   float64
}

func (models claudeModels) usage() machine.Usage {
	var all machine.Usage
	for _, m := range models {
		all.InputTokens += m.InputTokens + m.CacheReadInputTokens + m.CacheCreationInputTokens
		all.OutputTokens += m.OutputTokens
		all.CostUSD += m.CostUSD
	}
	return all
}

// claudeTally holds the sums that the usage of a call of Claude Code is worked out from.
type claudeTally struct {
	messages map[string]machine.Usage // by id
	turns    machine.Usage            // the usage of all results, which leaves out subagents
	shares   machine.Usage            // the model_usage_since_last_result of all results
}

// countClaudeMessage counts a message's tokens until a result gives better figures. Each block of a message repeats its usage.
func countClaudeMessage(s *stream, id string, tokens claudeTokens) {
	if s.claude.messages == nil {
		s.claude.messages = map[string]machine.Usage{}
	}
	before := s.claude.messages[id]
	now := moreTokens(before, tokens.usage())
	if id != "" {
		s.claude.messages[id] = now
	}
	s.usage.InputTokens += now.InputTokens - before.InputTokens
	s.usage.OutputTokens += now.OutputTokens - before.OutputTokens
}

// countClaudeResult takes the call's usage from a result.
func countClaudeResult(s *stream, e claudeEvent) {
	tally, total := &s.claude, e.ModelUsage.usage()
	tally.turns = machine.Sum(tally.turns, e.Usage.usage())
	s.tokensReported, s.usageFinal = true, true
	var call machine.Usage
	if e.TotalCost != nil {
		total.CostUSD = *e.TotalCost
		s.costReported, s.total = true, total
	}
	if e.SinceLastResult != nil {
		tally.shares = machine.Sum(tally.shares, e.SinceLastResult.usage())
		call = tally.shares
	} else {
		call = claudeShare(total, s.sessionBefore.Total, tally.turns)
	}
	s.usage = moreTokens(moreTokens(call, tally.turns), s.usage)
}

// claudeShare returns a call's part of a total, for versions that do not report it. Some of those
// give the total of the whole session, and others only that of the process. turns is the call without its subagents.
func claudeShare(total, before, turns machine.Usage) machine.Usage {
	if before.CostUSD == 0 && before.Tokens() == 0 || total.CostUSD < before.CostUSD || total.OutputTokens <= turns.OutputTokens {
		return total
	}
	share := machine.Usage{CostUSD: total.CostUSD - before.CostUSD}
	if before.Tokens() == 0 { // The first release stored only the session's cost.
		return share
	}
	share.InputTokens, share.OutputTokens = total.InputTokens-before.InputTokens, total.OutputTokens-before.OutputTokens
	if share.InputTokens < turns.InputTokens || share.OutputTokens < turns.OutputTokens {
		return total // It is too small to hold the earlier calls.
	}
	// With subagents, the total could be of either kind, and the share is the smaller reading.
	share.Incomplete = share.Tokens() > turns.Tokens()
	return share
}

// moreTokens returns u with its token counts raised to those of floor.
func moreTokens(u, floor machine.Usage) machine.Usage {
	u.InputTokens, u.OutputTokens = max(u.InputTokens, floor.InputTokens), max(u.OutputTokens, floor.OutputTokens)
	return u
}
