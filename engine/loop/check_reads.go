package loop

import (
	"fmt"
	"slices"
)

// checkReads warns about placeholders that, on some path, read a value that is not there or is out of date.
func (c *compiler) checkReads(g graph) {
	early, inLists := newPathSearch(g), newPathSearch(g)
	firstWriter := map[string]*Node{}
	for _, n := range slices.Backward(c.loop.Nodes) {
		firstWriter[n.Writes] = n
	}
	for _, n := range c.loop.Nodes {
		for _, ref := range n.refs() {
			switch {
			case n.readsOwnItem(ref):
			case ref.Path[0] == "nodes":
				producer := c.loop.parentOrSelf(ref.Path[1])
				if !c.checkEarlyRead(early, n, ref, producer, oneOf(producer)) && !c.checkBranchRead(n, ref) {
					c.checkReadInList(inLists, n, ref, producer)
				}
			case ref.Path[0] == "artifacts" && len(ref.Path) == 2 && firstWriter[ref.Path[1]] != nil:
				c.checkEarlyRead(early, n, ref, firstWriter[ref.Path[1]], func(w *Node) bool { return w.Writes == ref.Path[1] })
			}
		}
	}
}

// checkEarlyRead warns if n can read a value before any node that produces it has run, and reports whether it did.
func (c *compiler) checkEarlyRead(s *pathSearch, n *Node, ref *Ref, producer *Node, produces func(*Node) bool) bool {
	if n.toleratesMissing(ref) {
		return false
	}
	if n.ID == c.loop.Finally {
		c.warnOfMissingValue(n, ref, codeEarlyRead, "before "+producer.ID+" has run: finally runs however early the run ends", "")
		return true
	}
	path, found := s.fromEntry(c.loop.parentOrSelf(n.ID), produces)
	if found {
		c.reportMissingValue(n, ref, codeEarlyRead, "before "+producer.ID+" has run", path)
	}
	return found
}

// checkReadInList warns about an item that is read after its list has ended, and about an output that may be left
// over from an earlier item.
func (c *compiler) checkReadInList(s *pathSearch, n *Node, ref *Ref, producer *Node) {
	reader, each := c.loop.parentOrSelf(n.ID), c.loop.Node(producer.List)
	switch {
	case producer.Kind == Each:
		if n.toleratesMissing(ref) || ref.Path[2] == "count" {
			return
		}
		if path, found := s.fromEdge(producer, OnDone, reader, nil); found {
			c.reportMissingValue(n, ref, codeItemAfterDone, "after the list of "+producer.ID+" is done", path)
		}
	case ref.ThisItem && each == nil:
		c.warnAt(n, codeStaleItem, ref.Span, producer.ID+" is in the body of no list, so it runs for no item", "leave out "+thisItem)
	case ref.ThisItem && reader.List == "":
		c.warnAt(n, codeStaleItem, ref.Span, n.ID+" is in the body of no list, so it has no item in hand", "leave out "+thisItem)
	case each == nil, each == reader, reader.List == "", ref.itemWord == anyItem, ref.ThisItem && n.toleratesMissing(ref):
	default:
		if path, found := s.fromEdge(each, OnItem, reader, producer); found && ref.ThisItem {
			c.reportMissingValue(n, ref, codeEarlyRead, "before "+producer.ID+" has run for this item", path)
		} else if found {
			c.reportStaleItem(n, ref, path)
		}
	}
}

// checkBranchRead warns about an output that a branch lacks if it is skipped, or cancelled because enough others have succeeded.
// It reports whether it did. A cancelled branch has an exit code and text, but no JSON.
func (c *compiler) checkBranchRead(n *Node, ref *Ref) bool {
	switch branch := c.loop.Node(ref.Path[1]); {
	case branch.Parent == "" || n.toleratesMissing(ref):
		return false
	case branch.When != nil:
		c.warnOfMissingValue(n, ref, codeEarlyRead, "after "+branch.ID+" was skipped, and then has no value", "")
		return true
	case ref.Path[2] == "json" && c.loop.Node(branch.Parent).endsEarly():
		c.warnOfMissingValue(n, ref, codeEarlyRead, "after "+branch.ID+" failed or was cancelled, since "+branch.Parent+" needs only some of its branches", "")
		return true
	}
	return false
}

// endsEarly reports whether a parallel can succeed without all of its branches.
func (n *Node) endsEarly() bool { return 0 < n.Enough && n.Enough < len(n.Branches) }

// toleratesMissing reports whether the node can do without one of the values that it reads.
func (n *Node) toleratesMissing(ref *Ref) bool {
	return ref.Optional || n.conditionOf(ref).providesFor(ref)
}

// reportMissingValue warns that a placeholder has no value at the end of a path.
func (c *compiler) reportMissingValue(n *Node, ref *Ref, code, when string, path []Step) {
	c.warnOfMissingValue(n, ref, code, when+": "+describePathTo(n, path), ", or change the path").Path = path
}

// warnOfMissingValue warns that a placeholder, or a name in a condition, may have no value. otherCure ends the suggestion.
func (c *compiler) warnOfMissingValue(n *Node, ref *Ref, code, when, otherCure string) *Diagnostic {
	if n.conditionOf(ref) != nil {
		return c.warnAt(n, code, ref.Span, ref.Name()+" can be read "+when, fmt.Sprintf("write (%s ?? VALUE) to get that value in that case%s", ref.Name(), otherCure))
	}
	d := c.warnAt(n, code, ref.Span, fmt.Sprintf("{{%s}} can be read %s", ref.Name(), when), fmt.Sprintf("write {{%s?}} to get empty text in that case%s", ref.Name(), otherCure))
	if at := ref.Span; ref.coversItsSpan() {
		at.End.Col -= len("}}")
		at.Start = at.End
		d.fix("Allow it to be missing", at, "?")
	}
	return d
}

func (c *compiler) reportStaleItem(n *Node, ref *Ref, path []Step) {
	own, kept := Ref{Path: ref.Path, Optional: true, itemWord: thisItem}, Ref{Path: ref.Path, Optional: ref.Optional, itemWord: anyItem}
	if n.conditionOf(ref) != nil {
		c.warnAt(n, codeStaleItem, ref.Span, fmt.Sprintf("%s can give what %s made for an earlier item: %s", ref.Name(), ref.Path[1], formatPath(path)),
			fmt.Sprintf("write (%s ?? VALUE) to read only this item's, or %s if an earlier item's is wanted", own.Name(), kept.Name())).Path = path
		return
	}
	d := c.warnAt(n, codeStaleItem, ref.Span,
		fmt.Sprintf("%s can give what %s made for an earlier item: %s", ref.text(), ref.Path[1], formatPath(path)),
		fmt.Sprintf("write %s to read only this item's, or %s if an earlier item's is wanted", own.text(), kept.text()))
	d.Path = path
	if ref.coversItsSpan() && n.Instance == nil { // In a template the name may be made from a param.
		d.fix("Read only this item's", ref.Span, own.text())
		d.fix("Read an earlier item's too", ref.Span, kept.text())
	}
}

// describePathTo describes a path that ends at n. An empty path is a run that starts there.
func describePathTo(n *Node, path []Step) string {
	if len(path) == 0 {
		return "the run starts at " + n.ID
	}
	return formatPath(path)
}

// text returns the placeholder in two braces, without spaces.
func (r *Ref) text() string {
	if r.Optional {
		return "{{" + r.Name() + "?}}"
	}
	return "{{" + r.Name() + "}}"
}

// coversItsSpan reports whether the placeholder's span is as long as its text. Only then is a fix safe.
func (r *Ref) coversItsSpan() bool {
	return r.Span.Start.Line == r.Span.End.Line && r.Span.End.Col-r.Span.Start.Col == len([]rune(r.text()))
}
