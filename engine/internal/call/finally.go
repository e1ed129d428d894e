package call

import (
	"os"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/render"
	"github.com/loopdesk/loopdesk/engine/internal/store"
)

// finallyExitFile gets the exit code of the finally node's command, whether or not the driver lives to see it.
const finallyExitFile = "finally-exit"

// noteExitScript runs the command $2… and writes its exit code to the file $1. It does so in a subshell that outlives TERM,
// because the driver's death kills the outer shell at once, and the command may still come to its end after that.
const noteExitScript = `(
	trap : TERM
	file=$1
	shift
	"$@"
	code=$?
	echo "$code" 2>/dev/null >"$file"
	exit "$code"
)
exit "$?"`

// exitSignal plus a signal's number is a shell's exit code for a command that the signal has killed.
const exitSignal = 128

// PrepareFinally renders the call of the finally node, whose visit is the scope's.
func PrepareFinally(scope render.Scope) (*Plan, error) {
	p, err := Prepare(scope, nil, false)
	if err != nil {
		return nil, err
	}
	p.spec.Argv = []string{"/bin/sh", "-c", noteExitScript, "loopdesk-finally", scope.Folder.Private(finallyExitFile)}
	p.spec.Env = append(p.spec.Env, "LOOP_STATUS="+string(scope.State.End.Status))
	return p, nil
}

// FinallyExit returns the exit code of the finally node's command, and whether that has run to its end. One that a signal
// killed has not. The command's processes must be gone.
func FinallyExit(folder store.Folder) (exit int, ended bool) {
	data, readErr := os.ReadFile(folder.Private(finallyExitFile))
	exit, err := strconv.Atoi(strings.TrimSpace(string(data)))
	return exit, readErr == nil && err == nil && exit <= exitSignal
}
