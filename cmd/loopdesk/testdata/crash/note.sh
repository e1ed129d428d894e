# Stands in for every command of routes.loop.yaml and its child. It notes its words and the length of its run's journal.
echo "$LOOP_RUN_ID $LOOP_NODE_ID $1 $(wc -l <"$LOOP_RUN_DIR/events.ndjson")" >>calls
printf %s "$1"
