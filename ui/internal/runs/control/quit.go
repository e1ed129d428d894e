package control

import (
	"slices"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// pendingQuit is the wait for the nodes under way, after which their runs go on in the background.
type pendingQuit struct {
	box  *dialog.Box
	quit func()
}

// Leave calls quit once the user has decided about the nodes that run under this IDE.
func (c *Controller) Leave(quit func()) {
	busy := len(slices.DeleteFunc(c.tracker.Driven(), func(r *runs.Run) bool { return !r.Working() }))
	if busy == 0 {
		quit()
		return
	}
	question := "A node is running."
	if busy > 1 {
		question = "Nodes of " + widget.Count(busy, "run") + " are running."
	}
	choices := []dialog.Choice{{Name: "Stop now (resumable)", Detail: "a resume repeats the node", Do: quit}}
	if c.tracker.Detach != nil {
		choices = append(choices, dialog.Choice{Name: "Go on in the background after this node", Do: func() { c.quitAfterNodes(quit) }})
	}
	c.window.OpenDialog(dialog.Confirm("Quit?", question, append(choices, dialog.Choice{Name: "Stay", Do: func() {}})...))
}

// quitAfterNodes has every driver of this IDE finish its nodes and hand its run on.
func (c *Controller) quitAfterNodes(quit func()) {
	if c.pendingQuit != nil {
		c.pendingQuit.box.Close()
	}
	c.pendingQuit = &pendingQuit{quit: quit, box: dialog.Confirm("Waiting to quit",
		"The IDE waits for the running nodes to end. It then hands their runs to the background and quits.",
		dialog.Choice{Name: "Stay", Detail: "the runs are still handed on", Do: func() {}},
		dialog.Choice{Name: "Stop now (resumable)", Do: quit})}
	c.window.OpenDialog(c.pendingQuit.box)
	c.tracker.HandOnAll()
	c.driverLeft(nil)
}

// driverLeft is told when a driver has left, and why its run could not be handed on. After the last one the IDE quits.
func (c *Controller) driverLeft(failure error) {
	p := c.pendingQuit
	if failure != nil {
		c.window.OpenDialog(dialog.Message("The run cannot go on in the background", failure.Error()+"\n\nIt can be resumed from the Runs tab."))
	}
	if p == nil || failure == nil && len(c.tracker.Driven()) > 0 {
		return
	}
	awaited := p.box.IsOpen()
	p.box.Close()
	c.pendingQuit = nil
	switch {
	case failure != nil:
	case awaited:
		p.quit()
	default:
		c.window.Say(themes.OK, "This IDE drives no run any more.")
	}
}
