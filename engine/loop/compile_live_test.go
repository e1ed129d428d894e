package loop

import (
	"strings"
	"testing"
)

func TestOnlyAnAgentWithAProtocolMayAskInMidTurn(t *testing.T) {
	for settings, want := range map[string]string{
		"defaults: {agent: claude, permissions: ask}":                                                        "",
		"defaults: {agent: mine, can_ask: true}\nagents: {mine: {bin: mine, protocol: acp}}":                 "",
		"defaults: {agent: mine, can_ask: true}\nagents: {mine: {bin: mine, prompt_via: stdin}}":             "has no two-way protocol",
		"defaults: {agent: claude}\nagents: {claude: {permissions: ask, new_session_args: ['{{prompt}}']}}":  "has no two-way protocol",
		"defaults: {agent: mine}\nagents: {mine: {bin: a, protocol: acp, new_session_args: ['{{prompt}}']}}": "gets its prompt through that",
	} {
		l, found := Parse("a.loop.yaml", []byte("name: a\nentry: a\n"+settings+"\nnodes: {a: {type: prompt, prompt: p, terminal: true}}"), Options{})
		var messages strings.Builder
		for _, d := range found {
			messages.WriteString(d.Message)
		}
		if (l != nil) != (want == "") || !strings.Contains(messages.String(), want) || l != nil && !l.Node("a").NeedsLive() {
			t.Errorf("%s: got %q, want %q", settings, messages.String(), want)
		}
	}
}
