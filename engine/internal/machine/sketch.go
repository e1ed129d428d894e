package machine

import "github.com/loopdesk/loopdesk/engine/loop"

// RefuseSketch returns a refusal if the loop was made from a text with errors. Such a loop is only for drawing.
func RefuseSketch(l *loop.Loop) error {
	if l.IsSketch() {
		return Refuse(l.Path + " has errors, so it cannot run; correct them and load it again")
	}
	return nil
}
