package agent

import (
	"maps"
	"slices"
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
)

func TestEachBuiltInAgentHasACompleteAdapter(t *testing.T) {
	rows, adapted := slices.Sorted(slices.Values(agentlist.Names())), slices.Sorted(maps.Keys(adapters()))
	if !slices.Equal(rows, adapted) {
		t.Errorf("agentlist has the rows %v, but there are adapters for %v", rows, adapted)
	}
	for name, cli := range adapters() {
		if cli.args == nil || cli.resumeArg == "" || cli.readEvent == nil || cli.unknownSessionText == "" {
			t.Errorf("the adapter of %s needs args, resumeArg, readEvent and unknownSessionText", name)
		}
	}
	if parsers := slices.Sorted(slices.Values(agentlist.Parsers())); parsers[0] == "" || len(slices.Compact(parsers)) != len(rows)+1 {
		t.Errorf("each row needs a parser name of its own: %q", agentlist.Parsers())
	}
}
