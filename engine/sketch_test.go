package engine_test

import (
	"testing"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
)

func TestASketchIsNeverRun(t *testing.T) {
	const text = "name: a\nentry: a\nnodes:\n  a:\n    type: prompt\n    agent: claude\n    prompt: hi\n"
	p := newPlay(t, text, engine.Reply{})
	s := p.reaches("a ok")
	sketch, _ := loop.Sketch(s.Source.Path, []byte(text+"    next: b\n"), loop.Options{})
	_, err := engine.Start(t.Context(), sketch, engine.StartOptions{WorkDir: p.dir})
	refused(t, err, "has errors")
	_, err = p.Adopt(t.Context(), sketch)
	refused(t, err, "has errors")
	_, err = p.Fork(t.Context(), sketch, s.Visits[0], engine.ForkOptions{})
	refused(t, err, "has errors")
	_, err = rehearse.Start(sketch, "", nil)
	refused(t, err, "has errors")
}
