package layout

// weight is how one arm of a cell is drawn.
type weight byte

const (
	absent weight = iota
	light
	heavy // a run has been this way
)

// junction returns the glyph of a cell on a vertical line, with an arm to one side or none.
func junction(up, down, arm weight, armSide int) string {
	pair := "││"
	switch [3]weight{up, down, arm} {
	case [3]weight{heavy, heavy, absent}:
		pair = "┃┃"
	case [3]weight{light, absent, light}:
		pair = "╯╰"
	case [3]weight{heavy, absent, heavy}:
		pair = "┛┗"
	case [3]weight{absent, light, light}:
		pair = "╮╭"
	case [3]weight{absent, heavy, heavy}:
		pair = "┓┏"
	case [3]weight{light, light, light}:
		pair = "┤├"
	case [3]weight{heavy, heavy, light}:
		pair = "┨┠"
	case [3]weight{heavy, light, heavy}:
		pair = "┩┡"
	case [3]weight{light, heavy, heavy}:
		pair = "┪┢"
	case [3]weight{heavy, heavy, heavy}:
		pair = "┫┣"
	}
	size := len(pair) / 2
	return pair[armSide*size:][:size]
}

func (w weight) dash() string {
	if w == heavy {
		return "━"
	}
	return "─"
}

func (w weight) dots() string {
	if w == heavy {
		return "╍"
	}
	return "╌"
}
