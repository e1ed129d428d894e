package agent

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

type claudeModels map[string]struct {
	OutputTokens int64
	CostUSD      float64
}

type claudeEvent struct {
	Type, Subtype string
	SessionID     string `json:"session_id"`
	Attempt       int
	Error         string
	Message       struct {
		Model   string
		Content []struct {
			Type, Text, Name string
			Input            toolInput
		}
	}
	Limit struct {
		Status   string
		ResetsAt int64
	} `json:"rate_limit_info"`

	Result  string
	Errors  []string
	IsError bool `json:"is_error"`
	Denials []struct {
		Tool string `json:"tool_name"`
	} `json:"permission_denials"`
	Usage struct {
		Input      int64 `json:"input_tokens"`
		CacheRead  int64 `json:"cache_read_input_tokens"`
		CacheWrite int64 `json:"cache_creation_input_tokens"`
		Output     int64 `json:"output_tokens"`
	}
	TotalCost  *float64 `json:"total_cost_usd"`
	ModelUsage claudeModels
	Share      claudeModels `json:"model_usage_since_last_result"`
}

func (s *stream) claude(e claudeEvent) {
	switch {
	case e.Type == "system" && e.Subtype == "init":
		s.session, s.closed, s.finished = e.SessionID, false, false
	case e.Type == "system" && e.Subtype == "api_retry":
		s.say(fmt.Sprintf("↻ retry %d: %s", e.Attempt, e.Error))
	case e.Type == "rate_limit_event":
		s.limited, s.resetAt = e.Limit.Status == "rejected", (time.Time{})
		if s.limited && e.Limit.ResetsAt > 0 {
			s.resetAt = time.Unix(e.Limit.ResetsAt, 0)
		}
	case e.Type == "assistant" && e.Message.Model != "<synthetic>":
		s.worked = true
		for _, block := range e.Message.Content {
			s.say(block.Text)
			if block.Type == "tool_use" {
				s.tool(block.Name, block.Input)
			}
		}
	case e.Type == "result":
		s.claudeResult(e)
	}
}

func (s *stream) claudeResult(e claudeEvent) {
	s.reply(e.Result)
	s.closed, s.finished = true, true
	if e.IsError {
		s.fail(cmp.Or(e.Result, strings.Join(e.Errors, "\n"), e.Subtype))
	} else {
		s.session = cmp.Or(s.session, e.SessionID) // --output-format json has no init
	}
	for _, d := range e.Denials {
		s.denied = append(s.denied, d.Tool)
	}
	s.metered = true
	s.usage.InputTokens += e.Usage.Input + e.Usage.CacheRead + e.Usage.CacheWrite
	s.usage.OutputTokens += e.Usage.Output
	if e.TotalCost == nil {
		return
	}
	var share float64
	var allOutput int64
	for _, m := range e.Share {
		share += m.CostUSD
	}
	for _, m := range e.ModelUsage {
		allOutput += m.OutputTokens
	}
	// The total runs on over a session in newer versions, and starts again with each process in older ones.
	before := s.before.Total.CostUSD
	switch {
	case e.Share != nil:
		s.usage.CostUSD += share
	case allOutput > s.usage.OutputTokens && *e.TotalCost >= before:
		s.usage.CostUSD = *e.TotalCost - before
	default:
		s.usage.CostUSD = *e.TotalCost
	}
	s.priced, s.total.CostUSD = true, *e.TotalCost
}
