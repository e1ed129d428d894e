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
			case ref.Path[0] == "nodes":
				producer := c.loop.parentOrSelf(ref.Path[1])
				if !c.checkEarlyRead(early, n, ref, producer, oneOf(producer)) {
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
	if ref.Optional {
		return false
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
		if ref.Optional || ref.Path[2] == "count" {
			return
		}
		if path, found := s.fromEdge(producer, OnDone, reader, nil); found {
			c.reportMissingValue(n, ref, codeItemAfterDone, "after the list of "+producer.ID+" is done", path)
		}
	case ref.ThisItem && each == nil:
		c.warnAt(n, codeStaleItem, ref.Span, producer.ID+" is in the body of no list, so it runs for no item", "leave out "+thisItem)
	case ref.ThisItem && reader.List == "":
		c.warnAt(n, codeStaleItem, ref.Span, n.ID+" is in the body of no list, so it has no item in hand", "leave out "+thisItem)
	case each == nil, each == reader, reader.List == "", ref.itemWord == anyItem, ref.ThisItem && ref.Optional:
	default:
		if path, found := s.fromEdge(each, OnItem, reader, producer); found && ref.ThisItem {
			c.reportMissingValue(n, ref, codeEarlyRead, "before "+producer.ID+" has run for this item", path)
		} else if found {
			c.reportStaleItem(n, ref, path)
		}
	}
}

// reportMissingValue warns that a placeholder has no value at the end of a path.
func (c *compiler) reportMissingValue(n *Node, ref *Ref, code, when string, path []Step) {
	message := fmt.Sprintf("{{%s}} can be read %s: %s", ref.Name(), when, describePathTo(n, path))
	d := c.warnAt(n, code, ref.Span, message, fmt.Sprintf("write {{%s?}} to get empty text in that case, or change the path", ref.Name()))
	d.Path = path
	if at := ref.Span; ref.coversItsSpan() {
		at.End.Col -= len("}}")
		at.Start = at.End
		d.fix("Allow it to be missing", at, "?")
	}
}

func (c *compiler) reportStaleItem(n *Node, ref *Ref, path []Step) {
	own, kept := Ref{Path: ref.Path, Optional: true, itemWord: thisItem}, Ref{Path: ref.Path, Optional: ref.Optional, itemWord: anyItem}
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
