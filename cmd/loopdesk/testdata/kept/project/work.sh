# Stands in for the agent and the commands. STATUS is the plan's; at the visit DIE it kills the driver.
[ "$DIE" = "$LOOP_NODE_ID-$LOOP_VISIT" ] && kill -9 "$(cat driver.pid)" && exit 1
printf '%s:%s ' "$LOOP_NODE_ID" "$1" >>calls
[ "$LOOP_NODE_ID" = plan ] || exit 0
echo 'thread t1'
[ "$STATUS" = unsure ] && echo 'Which way?' >"$LOOP_RUN_DIR/Q-1.md"
printf -- '---\nstatus: %s\n---\n' "${STATUS:-ok}" >"$LOOP_DOCUMENT"
