package rehearsal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// walk is a rehearsal in progress. It records the results played, so that they can be replayed on an edited loop.
type walk struct {
	*rehearse.Walk
	loop   *loop.Loop
	played []rehearse.Result
}

func startWalk(l *loop.Loop, input string, inputs map[string]string) (*walk, error) {
	w, err := rehearse.Start(l, input, inputs)
	return &walk{Walk: w, loop: l}, err
}

func (w *walk) play(r rehearse.Result) error {
	err := w.Play(r)
	if err == nil {
		w.played = append(w.played, r)
	}
	return err
}

// child returns the walk of the child whose loop is being played, or nil.
func (w *walk) child() *walk {
	if child := w.Child(); child != nil {
		return &walk{Walk: child, loop: child.Loop()}
	}
	return nil
}

// innermost returns the walk that gets the next result.
func (w *walk) innermost() *walk {
	if child := w.child(); child != nil {
		return child.innermost()
	}
	return w
}

// replay plays the same results on l. It returns nil if they lead along a different path there.
func (w *walk) replay(l *loop.Loop) *walk {
	again, err := startWalk(l, w.State().Input, w.State().Inputs)
	for i := 0; err == nil && i < len(w.played); i++ {
		err = again.play(w.played[i])
	}
	if err != nil || l.Name != w.loop.Name || !slices.Equal(again.path(), w.path()) {
		return nil
	}
	return again
}

func (w *walk) path() []string {
	var path []string
	for _, v := range w.State().Visits {
		path = append(path, v.Node)
	}
	return path
}

// status returns a title that says where the rehearsal is and, if it has stopped, the reason.
func (w *walk) status() (title widget.Row, why string) {
	if child := w.child(); child != nil {
		title, why = child.status()
		return append(widget.Styled(themes.Dim, w.State().At+" › "), title...), why
	}
	switch s := w.State(); {
	case s.Phase() == engine.Parked:
		return widget.Styled(themes.Warning, "‖ Parked at "+s.At), s.Park.Reason
	case s.Phase() == engine.Asking:
		return widget.Styled(themes.Waiting, "◆ "+s.At+" asks a question"), ""
	case s.Phase() == engine.Finishing:
		return widget.Styled(themes.Active, "▶ "+w.Node().ID).Add(themes.Dim, "  finally, after "+string(s.End.Status)), ""
	case s.End != nil && s.End.Status == engine.StatusOK:
		return widget.Styled(themes.OK, "✓ Ended at "+s.At+": "+string(s.End.Status)), w.ending()
	case s.End != nil:
		return widget.Styled(themes.Warning, "■ Ended at "+s.At+": "+string(s.End.Status)), w.ending()
	}
	n := w.Node()
	title = widget.Styled(themes.Active, "▶ "+n.ID)
	if item := w.State().Item(w.loop.Node(w.State().At).List); item != nil {
		title = title.Add(themes.Accent, "  "+item.String())
	}
	if v := w.Open(); v != nil && v.Retries > 0 {
		title = title.Add(themes.Warning, fmt.Sprintf("  retry %d of %d", v.Retries, n.Retry.Times))
	}
	if v := w.Open(); n.Step != "" && w.loop.Node(n.Parent).HasList() {
		title = title.Add(themes.Accent, "  "+w.State().Child(v.Child).Item.String())
	} else if n.Step == "" && n.Parent != "" {
		title = title.Add(themes.Dim, "  branch of "+n.Parent)
	}
	return title.Add(themes.Dim, "  "+string(n.Kind)+"  "+cmp.Or(w.Label(), n.Agent)), ""
}

// ending returns why the run ended, and its outputs.
func (w *walk) ending() string {
	s := w.State()
	lines := []string{s.End.Reason}
	for _, o := range w.loop.Outputs {
		if text, ok := s.Outputs[o.Name]; ok {
			lines = append(lines, o.Name+": "+text)
		}
	}
	return strings.Join(lines, "\n")
}

func (w *walk) overlay() *graph.Overlay {
	s, o := w.State(), &graph.Overlay{Nodes: map[string]graph.NodeStatus{}, Taken: map[graph.Edge]bool{}}
	for _, v := range s.Visits {
		status := graph.NodeStatus{State: graph.Done, Visits: v.Number, Count: s.Count(v.Node), Cap: v.Cap}
		switch here := v.Node == s.At; {
		case here && s.Phase() == engine.Parked:
			status.State = graph.Parked
		case here && s.Phase() == engine.Asking:
			status.State, status.Detail = graph.Waiting, "asks"
		case v.Kind == loop.Each && v.Item != nil:
			status.Detail = v.Item.String()
		case v.Outcome == engine.Cancelled:
			status.State, status.Detail = graph.None, v.Outcome
		case v.Failed(), w.loop.Node(v.Node).Failed, v.Kind == loop.Gate && v.Outcome == loop.Reject:
			status.State = graph.Failed
		case v.EndedAt.IsZero() && s.Phase() != engine.Ended:
			status.State, status.Detail = graph.Active, "rehearsing"
		}
		o.Nodes[v.Node] = status
	}
	if n := w.Node(); (n.Kind == loop.If || n.Tasks != nil) && s.Phase() == engine.Ready {
		status := o.Nodes[n.ID]
		status.State, status.Detail = graph.Active, "rehearsing"
		o.Nodes[n.ID] = status
	}
	for _, step := range s.History {
		o.Taken[graph.Edge{From: step.From, Label: step.Edge, To: step.To}] = true
	}
	return o
}
