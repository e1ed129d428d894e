#!/bin/sh
# The tour's stand-in for a live agent. It speaks just enough of the Agent Client Protocol,
# one JSON message on each line, to write greet.sh, take a message and ask for a permission.
set -eu
here=$(dirname "$0")

send() { printf '{"jsonrpc":"2.0",%s}\n' "$1"; }
update() { send '"method":"session/update","params":{"sessionId":"tour","update":{'"$1"'}}'; }
say() { update '"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"'"$1"'\n\n"}'; }
pause() { sleep "${TOUR_PACE:-$1}"; }

# begin_tool ID KIND TITLE, then end_tool ID STATUS OUTPUT.
begin_tool() { update '"sessionUpdate":"tool_call","toolCallId":"'"$1"'","kind":"'"$2"'","title":"'"$3"'","status":"in_progress"'; }
end_tool() {
	update '"sessionUpdate":"tool_call_update","toolCallId":"'"$1"'","status":"'"$2"'","content":[{"type":"content","content":{"type":"text","text":"'"$3"'"}}]'
}

# allowed COMMAND asks the person, and succeeds if they allow it.
allowed() {
	send '"id":"ask","method":"session/request_permission","params":{"sessionId":"tour",
		"toolCall":{"toolCallId":"chmod","kind":"execute","title":"'"$1"'","rawInput":{"command":"'"$1"'"}},
		"options":[{"optionId":"yes","name":"Allow","kind":"allow_once"},{"optionId":"no","name":"Deny","kind":"reject_once"}]}' | tr -d '\n\t'
	echo
	while read -r reply; do
		case $reply in
		*'"method"'*) refuse "$reply" ;;
		*'"optionId":"yes"'*) return 0 ;;
		*) return 1 ;;
		esac
	done
	return 1
}

build() {
	say "(I am a stand-in script, not a real agent.)"
	begin_tool plan read "Read plan.md" && pause 1 && end_tool plan completed "The plan has three steps."
	begin_tool write edit "Write greet.sh" && pause 1
	sh "$here/agent.sh" "" >/dev/null
	end_tool write completed "greet.sh is written."
	begin_tool chmod execute "chmod +x greet.sh"
	if allowed "chmod +x greet.sh"; then
		chmod +x greet.sh && end_tool chmod completed ""
	else
		end_tool chmod failed "You denied it." && say "Then greet.sh stays as it is."
	fi
	say "You can steer me while I work. In the Run tab, press **m** and tell me what the comment in greet.sh should say."
	begin_tool wait think "Wait a moment for your message" && pause 20 && end_tool wait completed ""
}

# follow PROMPT puts the last line of a person's message into the script's comment.
follow() {
	printf '%s\n' "$1" | sed 's/.*"text":"\(.*\)","type".*/\1/; s/\(\\n\)*$//; s/.*\\n//; s/\\//g' >"$LOOP_RUN_DIR/comment.txt"
	sh "$here/agent.sh" "" >/dev/null
	say "I got your message, and put it in the comment."
}

id_of() { printf '%s\n' "$1" | sed -n 's/^{[^{]*"id":\([0-9]*\).*/\1/p'; }

# refuse answers a request that this agent does not know. A notification has no id, and needs no answer.
refuse() { [ -z "$(id_of "$1")" ] || send '"id":'"$(id_of "$1")"',"error":{"code":-32601,"message":"Method not found"}'; }

turns=0
while read -r request; do
	case $request in
	*'"method":"initialize"'*) result='"protocolVersion":1,"agentCapabilities":{}' ;;
	*'"method":"session/new"'*) result='"sessionId":"tour"' ;;
	*'"method":"session/prompt"'*)
		if [ $turns = 0 ]; then build; else follow "$request"; fi
		turns=1 result='"stopReason":"end_turn"'
		;;
	*) refuse "$request" && continue ;;
	esac
	send '"id":'"$(id_of "$request")"',"result":{'"$result"'}'
done
