package protocol

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/engine"
)

// ListError is a refusal in Iterward's shape: headings, each with a list. Callers parse it, so nothing is printed before it.
type ListError []string

func (e ListError) Error() string { return strings.Join(e, "\n") }

// IterwardShapes reports whether a run answers in Iterward's shapes. A run that cannot be read does not.
func IterwardShapes(r *engine.Run) bool {
	s, err := r.Snapshot()
	return err == nil && s.Loop.IterwardShapes
}

// listed returns a refusal as a ListError. A wrong command line and an interrupt are not refusals.
func listed(err error) error {
	if IsUsage(err) || errors.Is(err, context.Canceled) {
		return err
	}
	return ListError(engine.GroupedByPrefix(strings.Split(err.Error(), "\n")))
}

// shortened cuts a long ListError, once the whole of it is in a file that is named after the call.
func shortened(r *engine.Run, call string, err error) error {
	lines, ok := errors.AsType[ListError](err)
	if !ok || utf8.RuneCountInString(err.Error()) <= longestRefusal {
		return err
	}
	file, failure := spill(r.Dir(), call, err.Error())
	if failure != nil {
		return err
	}
	var excerpt ListError
	for _, line := range lines[:min(len(lines), excerptLines)] {
		if utf8.RuneCountInString(line) > excerptWidth {
			line = fmt.Sprintf("%.*s…", excerptWidth, line)
		}
		excerpt = append(excerpt, line)
	}
	if more := len(lines) - len(excerpt); more > 0 {
		return append(excerpt, fmt.Sprintf("… %d more lines in %s", more, r.Path(file)))
	}
	return append(excerpt, "… the whole refusal is in "+r.Path(file))
}
