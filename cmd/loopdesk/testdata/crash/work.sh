# Stands in for every agent and command of crash.loop.yaml. $1 is the session that it is given.
# What it does depends on the journal alone, so that a kill cannot change the run's path.
journal=$LOOP_RUN_DIR/events.ndjson
thread=$1
[ "$thread" = new ] && thread=t$$
call="$LOOP_NODE_ID $LOOP_VISIT $(wc -l <"$journal") $1 $thread ${ITEM:-none}"
echo "began $call" >>calls

owes() { [ "$(grep -c "\"cause\":\"$1\"" "$journal")" -lt "$LOOP_VISIT" ]; }

echo "thread $thread"
case $LOOP_NODE_ID-$LOOP_VISIT in
plan-1)
	echo 'Which way?' >"$LOOP_RUN_DIR/Q-1.md"
	printf -- '---\nstatus: unsure\n---\n%s\n' $$ >"$LOOP_DOCUMENT"
	;;
plan-*) printf -- '---\nstatus: ok\n---\n%s\n' $$ >"$LOOP_DOCUMENT" ;;
build-*) owes rate_limit && echo '429 Too Many Requests' >&2 && exit 1 ;;
flaky-*) owes retry && exit 1 ;;
untidy-*)
	# By its whole path, so that the list of processes shows whose it is.
	"$PATH/sleep" 300 &
	sleep 0.07
	;;
esac
echo "ended $call" >>calls
