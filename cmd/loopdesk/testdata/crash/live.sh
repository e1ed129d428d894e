# Stands in for a live agent that speaks the Agent Client Protocol. It notes what each conversation has heard,
# and asks for tools until one is allowed in the visit. No two tools have the same name.
send() { printf '{"jsonrpc":"2.0",%s}\n' "$1"; }
update() { send '"method":"session/update","params":{"sessionId":"'"$thread"'","update":{'"$1"'}}'; }

use_tool() {
	count=$((count + 1))
	tool=tool-$LOOP_VISIT-$$-$count
	call='"toolCallId":"'$tool'","kind":"execute","title":"'$tool'","rawInput":{"command":"'$tool'"}'
	options='{"optionId":"yes","name":"Allow","kind":"allow_once"},{"optionId":"no","name":"Deny","kind":"reject_once"}'
	send '"id":"'"$tool"'","method":"session/request_permission","params":{"sessionId":"'"$thread"'","toolCall":{'"$call"'},"options":['"$options"']}'
	while read -r reply; do
		case $reply in
		*'"method":"session/cancel"'*) stop=cancelled ;;
		*'"optionId":"yes"'*)
			echo "$tool" >>tools
			: >"allowed-$LOOP_VISIT"
			update '"sessionUpdate":"tool_call_update","toolCallId":"'"$tool"'","status":"completed"'
			return
			;;
		*'"outcome"'*) return ;;
		esac
	done
	exit 1
}

while read -r request; do
	case $request in
	*'"method":"initialize"'*) result='"protocolVersion":1,"agentCapabilities":{"loadSession":true}' ;;
	*'"method":"session/new"'*) thread=t$$ result='"sessionId":"t'$$'"' ;;
	*'"method":"session/load"'*)
		thread=${request#*'"sessionId":"'}
		thread=${thread%%'"'*} result=
		;;
	*'"method":"session/prompt"'*)
		printf '%s %s\n' "$thread" "$request" >>heard
		update '"sessionUpdate":"agent_thought_chunk","content":{"type":"text","text":"I see."}'
		stop=end_turn
		[ -e "allowed-$LOOP_VISIT" ] || use_tool
		result='"stopReason":"'$stop'"'
		;;
	*) continue ;;
	esac
	id=${request#*'"id":'}
	send '"id":'"${id%%,*}"',"result":{'"$result"'}'
done
