#!/bin/sh
# The tour's stand-in for an agent. It calls no model: it plays a fixed part for each node.
# TOUR_PACE is the pause after each line, in seconds.
set -eu
prompt=$1

say() {
	for line in "$@"; do
		printf '%s\n' "$line"
		sleep "${TOUR_PACE:-0.5}"
	done
}

# The word that the answer to the question chose.
greeting() {
	if grep -q '^chosen: *"*B' "$LOOP_RUN_DIR/Q-1.md"; then echo Ahoy; else echo Hello; fi
}

ask() {
	say "Reading the task." "It does not say which greeting to use, so I will ask."
	cat >"$LOOP_RUN_DIR/Q-1.md" <<-END
		Which greeting should greet.sh use?

		A. Hello, as in "Hello, Ada!"
		B. Ahoy, as in "Ahoy, Ada!"
	END
	printf -- '---\nstatus: needs-decisions\n---\nWaiting for the answer to Q-1.\n' >"$LOOP_DOCUMENT"
}

plan() {
	say "The greeting is $(greeting)." "Writing the plan."
	cat >"$LOOP_DOCUMENT" <<-END
		---
		status: ok
		---
		# Plan: greet.sh

		1. Print "$(greeting), NAME!" for the name that is given.
		2. With no name, greet the world.
		3. Check both with test.sh.
	END
	note=$(printf '%s\n' "$prompt" | sed -n 's/^Note: //p')
	if [ "${note:-none}" != none ]; then
		printf '4. As you asked: %s\n' "$note" >>"$LOOP_DOCUMENT"
	fi
}

# write NAME [LINE]: NAME is the shell text that stands for who is greeted. LINE is one more line of the script.
write() {
	{
		printf '#!/bin/sh\n# %s\n' "$(cat "$LOOP_RUN_DIR/comment.txt" 2>/dev/null || echo 'Greets someone by name.')"
		printf 'name=%s\n' "$1"
		[ $# -lt 2 ] || printf '%s\n' "$2"
		printf 'echo "%s, $name!"\n' "$(greeting)"
	} >greet.sh
	say "greet.sh is written."
}

# The flaw that the tests do not catch, and that a reviewer should.
debug_line='echo "DEBUG: the name is $name" >&2'

revise() {
	say "You wrote:" "$(printf '%s\n' "$prompt" | sed 1d)" "The one flaw that I know is the DEBUG line, so I will take that out."
	write '${1:-world}'
}

printf '%s\n\n' "(I am a stand-in script, not a real agent.)"
case $LOOP_NODE_ID in
plan) if [ -e "$LOOP_RUN_DIR/Q-1.md" ]; then plan; else ask; fi ;;
build) write '$1' "$debug_line" ;;
fix) say "The test wants a greeting when no name is given." "Adding a default." && write '${1:-world}' "$debug_line" ;;
revise) revise ;;
*) say "I have no part for $LOOP_NODE_ID. Its prompt was:" "$prompt" ;;
esac
