package layout

// junction returns the glyph of a cell on a vertical line, with an arm to one side or none.
func junction(up, down, arm bool, armSide int) string {
	switch {
	case arm && up && down:
		return [...]string{left: "┤", right: "├"}[armSide]
	case arm && up:
		return [...]string{left: "╯", right: "╰"}[armSide]
	case arm && down:
		return [...]string{left: "╮", right: "╭"}[armSide]
	}
	return "│"
}
