package drafting

import (
	"context"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
)

const changedAgain = "A file has changed, so the diff was made again."

// prepareReview lays the draft over the current texts in the background, and then calls show.
func (c *Controller) prepareReview(show func(proposal)) {
	d, open := c.draft, c.files.OpenTexts()
	c.pump.Go(func(context.Context) {
		p := propose(d, open)
		c.pump.Post(func() {
			if c.draft == d {
				show(p)
			}
		})
	})
}

func (c *Controller) openReview(notice string) {
	c.prepareReview(func(p proposal) { c.showReview(p, notice) })
}

func (c *Controller) showReview(p proposal, notice string) {
	if c.review != nil {
		c.review.box.Close()
	}
	c.review = newReview(c, p, notice)
	c.window.OpenDialog(c.review.box)
}

// accept creates the draft's new files, and then gives the editor the new texts of the others.
func (c *Controller) accept(r *review) {
	if !r.isCurrent(c.files.OpenTexts()) {
		c.openReview(changedAgain)
		return
	}
	r.accepting = true
	created := c.created
	c.pump.Go(func(context.Context) {
		var err error
		if !created {
			err = r.draft.Create()
		}
		c.pump.Post(func() {
			r.accepting, c.created = false, err == nil
			switch {
			case err != nil:
				r.Refused(err)
			case !r.isCurrent(c.files.OpenTexts()): // The editor has reloaded a file meanwhile.
				c.openReview(changedAgain)
			default:
				r.box.Close()
				c.apply(r.proposal)
			}
		})
	})
}

func (c *Controller) apply(p proposal) {
	var created, changed []string
	for _, f := range p.changes {
		if !f.Exists {
			created = append(created, c.relative(f.Path))
		} else if f.Text != f.Before {
			changed = append(changed, c.relative(f.Path))
			c.files.ReplaceText(f.Path, f.Text, f.unopened)
		}
	}
	undo := ", not saved yet; Ctrl-Z undoes it."
	if len(changed) > 1 {
		undo = ", not saved yet; Ctrl-Z undoes it in each file, and Ctrl-B lists them."
	}
	c.forget()
	c.files.Open(p.changes[0].Path, loop.Pos{})
	c.window.Say(themes.OK, strings.Join(slices.Concat(
		sentence("Changed ", changed, undo), sentence("Created ", created, ".")), " "))
}

// sentence returns a sentence about the names, or none if there are no names.
func sentence(before string, names []string, after string) []string {
	if names == nil {
		return nil
	}
	return []string{before + strings.Join(names, ", ") + after}
}

func (c *Controller) discard(r *review) {
	r.box.Close()
	c.forget()
	c.window.Say(themes.Dim, "Discarded. The description and the draft are still in "+r.draft.Folder)
}
