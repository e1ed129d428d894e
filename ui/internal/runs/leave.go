package runs

import (
	"slices"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// parting is the wait for the nodes under way, after which their runs go on in the background.
type parting struct {
	box  *dialog.Box
	quit func()
}

// Leave calls quit once the nodes that run under this IDE are settled.
func (s *Side) Leave(quit func()) {
	busy := len(slices.DeleteFunc(slices.Clone(s.open), func(r *run) bool { return r.stop == nil || !r.working() }))
	if busy == 0 {
		quit()
		return
	}
	question := "A node is running."
	if busy > 1 {
		question = "Nodes of " + widget.Count(busy, "run") + " are running."
	}
	choices := []dialog.Choice{{Name: "Stop now (resumable)", Detail: "a resume repeats the node", Do: quit}}
	if s.Detach != nil {
		choices = append(choices, dialog.Choice{Name: "Go on in the background after this node", Do: func() { s.part(quit) }})
	}
	s.shell.Open(dialog.Confirm("Quit?", question, append(choices, dialog.Choice{Name: "Stay", Do: func() {}})...))
}

// part has every driver of this IDE finish its nodes and hand its run on.
func (s *Side) part(quit func()) {
	if s.parting != nil {
		s.parting.box.Close()
	}
	s.parting = &parting{quit: quit, box: dialog.Confirm("Waiting to quit",
		"The IDE waits for the running nodes to end. It then hands their runs to the background and quits.",
		dialog.Choice{Name: "Stay", Detail: "the runs are still handed on", Do: func() {}},
		dialog.Choice{Name: "Stop now (resumable)", Do: quit})}
	s.shell.Open(s.parting.box)
	for _, r := range s.open {
		if r.stop != nil {
			r.leave()
		}
	}
	s.parted(nil)
}

// parted is told when a driver has left, and why its run could not be handed on. After the last one the IDE quits.
func (s *Side) parted(failure error) {
	p := s.parting
	if failure != nil {
		s.shell.Open(dialog.Message("The run cannot go on in the background", failure.Error()+"\n\nIt can be resumed from the Runs tab."))
	}
	if p == nil || failure == nil && slices.ContainsFunc(s.open, func(r *run) bool { return r.stop != nil }) {
		return
	}
	awaited := p.box.IsOpen()
	p.box.Close()
	s.parting = nil
	switch {
	case failure != nil:
	case awaited:
		p.quit()
	default:
		s.shell.Say(themes.OK, "This IDE drives no run any more.")
	}
}
