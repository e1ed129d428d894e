package widget

// Rect is a rectangle on the screen.
type Rect struct{ X, Y, W, H int }

// RectOf makes a Rect from the results of a primitive's GetRect.
func RectOf(x, y, w, h int) Rect { return Rect{x, y, w, h} }

// Contains reports whether a cell lies in the rectangle.
func (r Rect) Contains(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Inset returns the rectangle shrunk by x at the left and right, and by y at the top and bottom.
func (r Rect) Inset(x, y int) Rect { return Rect{r.X + x, r.Y + y, max(r.W-2*x, 0), max(r.H-2*y, 0)} }
