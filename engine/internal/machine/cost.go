package machine

import (
	"fmt"
	"strings"
)

// Cost returns the cost in words: "$0.25", "at least $0.25" or "cost unknown". It is empty if nothing was spent.
func (u Usage) Cost() string {
	switch {
	case u.CostUnknown && u.CostUSD == 0:
		return "cost unknown"
	case u.CostUnknown:
		return "at least " + dollars(u.CostUSD)
	case u.CostUSD > 0:
		return dollars(u.CostUSD)
	}
	return ""
}

// TokensText returns the tokens in words: "1200 tokens" or "at least 1200 tokens".
func (u Usage) TokensText() string {
	if u.Incomplete {
		return fmt.Sprintf("at least %d tokens", u.Tokens())
	}
	return fmt.Sprintf("%d tokens", u.Tokens())
}

// dollars formats an amount with enough digits that a small cost does not show as zero.
func dollars(amount float64) string {
	switch {
	case amount > 0 && amount < 0.0001:
		return "<$0.0001"
	case amount > 0 && amount < 0.01:
		return strings.TrimRight(fmt.Sprintf("$%.4f", amount), "0")
	}
	return fmt.Sprintf("$%.2f", amount)
}

// Since returns what was spent between two totals.
func Since(before, now Usage) Usage {
	now.InputTokens, now.OutputTokens, now.CostUSD = now.InputTokens-before.InputTokens, now.OutputTokens-before.OutputTokens, now.CostUSD-before.CostUSD
	return now
}
