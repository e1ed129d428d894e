#!/bin/sh
# Tests greet.sh in the current directory.
status=0

# expect WHO [ARGUMENT]
expect() {
	who=$1
	shift
	got=$(sh greet.sh "$@")
	sleep "${TOUR_PACE:-0.5}"
	case $got in
	*", $who!") echo "ok    greets $who" ;;
	*) echo "FAIL  greets $who: got \"$got\"" && status=1 ;;
	esac
}

expect Ada Ada
expect world
exit $status
