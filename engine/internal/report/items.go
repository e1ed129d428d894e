package report

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// A journal keeps warnings as sentences. These words tell the ones that have a place of their own in a report.
const (
	gaveUpPrefix    = "gave up: "
	stashMarker     = ". To bring it back: "
	unchangedPrefix = "nothing changed, so nothing was committed: "
	deniedMarker    = " was denied the use of "
)

// treeReader collects the items, denials and warnings of a run and its children.
type treeReader struct {
	run              *Run
	read             ReadChild
	seen             map[string]bool
	denied, warnings []string
}

// add collects from one run. For a child, prefix names its item.
func (t *treeReader) add(s *machine.State, prefix string) {
	t.run.noteOpenCalls(s)
	t.addLists(s, prefix, t.addNotices(s))
	for _, c := range s.Children {
		t.addChild(c, prefix, c.Item.Text == "" && s.Visit(c.Visit).Item != nil)
	}
}

// addNotices collects denials and warnings. It returns the warnings that say what became of an item, by their visit.
func (t *treeReader) addNotices(s *machine.State) map[int]string {
	fates, asked := map[int]string{}, map[string][]string{}
	for _, n := range s.Notices {
		switch {
		case n.Kind == machine.NoticeRequest && n.Value == "asked":
			asked[n.Subject] = append(asked[n.Subject], n.Text)
		case n.Kind == machine.NoticeRequest:
			if n.Value == "denied" {
				t.denied = append(t.denied, describeDenial(n, asked[n.Subject]))
			}
			delete(asked, n.Subject)
		case n.Kind != machine.NoticeWarning:
		case strings.HasPrefix(n.Text, gaveUpPrefix), strings.HasPrefix(n.Text, unchangedPrefix):
			fates[n.After] = n.Text
		case strings.Contains(n.Text, deniedMarker):
			t.denied = append(t.denied, n.Text)
		default:
			t.warnings = append(t.warnings, n.Text)
		}
	}
	return fates
}

// describeDenial quotes the request if only one was waiting, since a notice does not say which of several it answers.
func describeDenial(n machine.Notice, waiting []string) string {
	text := n.Text
	if len(waiting) == 1 {
		text = waiting[0]
	}
	if n.Note != "" {
		text += " (the reply: " + n.Note + ")"
	}
	return text
}

// listItem is an item of an each while its visits are read.
type listItem struct {
	item      *machine.Item
	lost      *Item          // set once it is reverted, or has changed nothing
	committed bool           // committed is set once a commit node has taken its work.
	last      *machine.Visit // its latest call
}

// addLists collects the items of the run's each nodes, and the attempts that were reverted outside them.
func (t *treeReader) addLists(s *machine.State, prefix string, fates map[int]string) {
	current := map[string]*listItem{}
	var lists []string
	for _, v := range s.Visits {
		var own *listItem
		if v.Item != nil && v.Child == 0 {
			own = current[v.Item.List]
		}
		switch {
		case v.Kind == loop.Each:
			before, known := current[v.Node]
			if !known {
				lists = append(lists, v.Node)
			}
			// An item that is taken again, as after a park, is still one item.
			if before != nil && (v.Item == nil || v.Item.Index != before.item.Index) {
				t.closeItem(before, prefix, true)
			}
			current[v.Node] = nil
			if v.Item != nil {
				current[v.Node] = &listItem{item: v.Item}
			}
		case fates[v.Index] != "" && own == nil:
			t.run.GivenUp = append(t.run.GivenUp, lostItem(prefix+"an attempt", fates[v.Index], nil))
		case own == nil:
		case fates[v.Index] != "":
			own.lost = new(lostItem(prefix+title(*own.item), fates[v.Index], own.last))
		case v.Kind == loop.Commit && !v.EndedAt.IsZero() && !v.Failed():
			if own.lost != nil && own.lost.Command != "" { // An earlier attempt at the item is still in a stash.
				t.warnings = append(t.warnings, gaveUpPrefix+"an attempt at "+own.lost.Title+stashMarker+own.lost.Command)
			}
			own.lost, own.committed = nil, true
		case v.Launched() && v.Parent == 0, v.Kind == loop.Parallel, v.Kind == loop.Subloop:
			own.last = v
		}
	}
	for _, list := range lists {
		if last := current[list]; last != nil {
			t.closeItem(last, prefix, false)
			t.run.NotStarted += last.item.Count - last.item.Index
		}
	}
}

// closeItem files an item under what became of it. wentOn says that its list has gone on to the next.
func (t *treeReader) closeItem(i *listItem, prefix string, wentOn bool) {
	item := Item{Title: prefix + title(*i.item)}
	switch {
	case i.lost != nil:
		t.run.GivenUp = append(t.run.GivenUp, *i.lost)
	case !i.committed && !wentOn:
		item.Reason = "begun"
		t.run.Unfinished = append(t.run.Unfinished, item)
	case !i.committed && i.last != nil && i.last.Failed():
		item.Reason = describeFailure(i.last)
		t.run.GivenUp = append(t.run.GivenUp, item)
	default:
		t.run.Done = append(t.run.Done, item)
	}
}

func lostItem(title, warning string, last *machine.Visit) Item {
	item := Item{Title: title, Reason: "it changed nothing"}
	if cut := strings.LastIndex(warning, stashMarker); cut >= 0 && !strings.HasSuffix(warning, "It had changed nothing") {
		item.Reason, item.Command = "reverted", warning[cut+len(stashMarker):]
	}
	if last != nil && last.Failed() {
		item.Reason += "; " + describeFailure(last)
	}
	return item
}

func describeFailure(v *machine.Visit) string { return v.Node + " failed (" + howItWent(v) + ")" }

// addChild collects from a child, and files it as an item. isStep says that it is only a step in the work on an item of a list.
func (t *treeReader) addChild(c *machine.Child, prefix string, isStep bool) {
	item := Item{Title: prefix + cmp.Or(title(c.Item), c.Item.List), Run: c.Run, Branch: c.Branch, Reason: string(c.State)}
	if c.Reason != "" {
		item.Reason += ": " + c.Reason
	}
	itemsBefore := len(t.run.Done) + len(t.run.GivenUp)
	t.readChild(c, item.Title+": ")
	switch {
	case c.State == machine.ChildPending:
		t.run.NotStarted++
	case c.State == machine.ChildOK && c.Branch == "" && (isStep || len(t.run.Done)+len(t.run.GivenUp) > itemsBefore):
		// Its own items, or the item that it worked on, stand for it.
	case c.State == machine.ChildOK:
		item.Reason = c.Reason
		t.run.Done = append(t.run.Done, item)
	case c.State.Final():
		t.run.GivenUp = append(t.run.GivenUp, item)
	default:
		t.run.Unfinished = append(t.run.Unfinished, item)
	}
}

func (t *treeReader) readChild(c *machine.Child, prefix string) {
	if c.Run == "" || t.seen[c.Run] {
		return
	}
	t.seen[c.Run] = true
	child, err := t.read(c.Run)
	switch {
	case errors.Is(err, fs.ErrNotExist): // It has not been made yet, or has been removed.
	case err != nil:
		t.warnings = append(t.warnings, "the child "+c.Run+" cannot be read: "+err.Error())
	default:
		t.add(child, prefix)
	}
}

func title(i machine.Item) string {
	if i.File != "" {
		return i.Task.Title
	}
	line, _, _ := strings.Cut(strings.TrimSpace(i.Text), "\n")
	return strings.TrimSpace(line)
}
