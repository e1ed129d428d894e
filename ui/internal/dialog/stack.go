package dialog

import "slices"

// Stack holds the open dialogs. The one opened last is shown and gets the keys.
type Stack struct{ boxes []*Box }

// Open puts a box on top.
func (s *Stack) Open(box *Box) {
	box.open = true
	s.boxes = append(slices.DeleteFunc(s.boxes, func(b *Box) bool { return b == box }), box)
	if box.OnOpen != nil {
		box.OnOpen()
	}
}

// Top returns the dialog to show, or nil if none is open.
func (s *Stack) Top() *Box {
	s.boxes = slices.DeleteFunc(s.boxes, func(b *Box) bool { return !b.open })
	if len(s.boxes) == 0 {
		return nil
	}
	return s.boxes[len(s.boxes)-1]
}
