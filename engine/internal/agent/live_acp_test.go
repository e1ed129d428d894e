package agent

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// acpScript is an agent that knows no earlier session, and asks for one command in its turn.
const acpScript = `
answer() { printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$(printf '%s' "$1" | sed 's/.*"id":\([0-9]*\).*/\1/')" "$2"; }
hear; answer "$heard" '"result":{"protocolVersion":1,"agentCapabilities":{"loadSession":true}}'
hear
case $heard in *session/load*) answer "$heard" '"error":{"code":-32002,"message":"gone"}'; hear ;; esac
answer "$heard" '"result":{"sessionId":"s2"}'
hear; prompt=$heard
echo '{"jsonrpc":"2.0","id":90,"method":"session/request_permission","params":{"sessionId":"s2","toolCall":{"toolCallId":"t","kind":"execute","title":"make","rawInput":{"command":"make"}},"options":[{"optionId":"yes","name":"y","kind":"allow_once"},{"optionId":"no","name":"n","kind":"reject_once"}]}}'
hear
echo '{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s2","update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"built"}}}}'
answer "$prompt" '"result":{"stopReason":"end_turn","usage":{"inputTokens":7,"outputTokens":2,"totalTokens":9}}'
cat >>stdin`

func TestLiveDeclaredACPAgent(t *testing.T) {
	c, _ := liveStandIn(t, "mine", ", protocol: acp, args: [--acp]", acpScript)
	c.Session = machine.Session{ID: "s1", Name: "main"}
	wants(t, outcome(t, c)+file(c, "stdin"), `exit=0 answer="built" tokens=7+2 cost=0.00000 unknown=true`, `session="s2"`,
		"cannot find the session main", "args=--acp\n--acp\n", `"optionId":"yes"`)

	c, _ = liveStandIn(t, "mine", ", protocol: acp", acpScript)
	c.Permissions = "read"
	wants(t, outcome(t, c)+file(c, "stdin"), "exit=0", "was denied the use of", `"optionId":"no"`)

	c, _ = liveStandIn(t, "mine", ", protocol: acp", "echo broken >&2; exit 5")
	wants(t, outcome(t, c), "exit=5", "broken")
}
