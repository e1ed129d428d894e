package stream

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine"
)

func TestSpendShowsACostOfLessThanACent(t *testing.T) {
	for usage, want := range map[engine.Usage]string{
		{CostUnknown: true}:                 "",
		{InputTokens: 7}:                    ", 7 tokens, $0.00",
		{InputTokens: 7, CostUSD: 0.004}:    ", 7 tokens, $0.004",
		{InputTokens: 7, CostUnknown: true}: ", 7 tokens, cost unknown",
	} {
		if got := Spend(usage); got != want {
			t.Errorf("%+v reads %q, want %q", usage, got, want)
		}
	}
}
