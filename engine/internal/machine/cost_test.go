package machine

import "testing"

func TestCostIsNeverRoundedToNothing(t *testing.T) {
	for usage, want := range map[Usage]string{
		{}:                                  "",
		{CostUSD: 0.00001}:                  "<$0.0001",
		{CostUSD: 0.004}:                    "$0.004",
		{CostUSD: 0.0042}:                   "$0.0042",
		{CostUSD: 0.00999}:                  "$0.01",
		{CostUSD: 1.5}:                      "$1.50",
		{CostUnknown: true}:                 "cost unknown",
		{CostUSD: 0.004, CostUnknown: true}: "at least $0.004",
	} {
		if got := usage.Cost(); got != want {
			t.Errorf("%+v costs %q, want %q", usage, got, want)
		}
	}
}
