package widget

// Rect is a part of the screen.
type Rect struct{ X, Y, W, H int }

// RectOf takes the results of a primitive's GetRect.
func RectOf(x, y, w, h int) Rect { return Rect{x, y, w, h} }

// Has reports whether a cell lies in the rectangle.
func (r Rect) Has(x, y int) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Inset is the rectangle less a margin on each side.
func (r Rect) Inset(x, y int) Rect { return Rect{r.X + x, r.Y + y, max(r.W-2*x, 0), max(r.H-2*y, 0)} }
