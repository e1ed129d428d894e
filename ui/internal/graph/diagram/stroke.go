package diagram

// stroke is how one arm of a cell is drawn. Where wires share an arm, the greater stroke is drawn.
type stroke uint8

const (
	absent stroke = iota
	dashed
	double
	light
	heavyDashed
	heavy
)

// strokes holds the arms of a cell, by direction.
type strokes [4]stroke

func (s *strokes) add(a arms, with stroke) {
	for d := range s {
		if a&direction(d).arm() != 0 {
			s[d] = max(s[d], with)
		}
	}
}

// The glyphs of lines. The first table is indexed by a number in base 3 with a digit for each direction: 0 for no
// arm, 1 for a light one and 2 for a heavy one. The others are indexed by arms.
var (
	singleLines   = []rune(" ╵╹╶└┖╺┕┗╷│╿┌├┞┍┝┡╻╽┃┎┟┠┏┢┣╴┘┚─┴┸╼┶┺┐┤┦┬┼╀┮┾╄┒┧┨┰╁╂┲╆╊╸┙┛╾┵┹━┷┻┑┥┩┭┽╃┯┿╇┓┪┫┱╅╉┳╈╋")
	doubleLines   = []rune(" ║═╚║║╔╠═╝═╩╗╣╦╬")
	doubleUpright = []rune(" ║╶╙║║╓╟╴╜─╨╖╢╥╫")
	doubleAcross  = []rune(" ╵═╘╷│╒╞═╛═╧╕╡╤╪")
)

// glyph returns the character that comes nearest to the strokes. There is none for double lines that meet heavy
// ones, and none for dashed corners.
func (s strokes) glyph(round bool) string {
	var all arms
	index := 0
	for _, d := range []direction{left, down, right, up} {
		index = 3*index + [...]int{dashed: 1, double: 1, light: 1, heavyDashed: 2, heavy: 2}[s[d]]
		if s[d] != absent {
			all |= d.arm()
		}
	}
	vertical, horizontal := max(s[up], s[down]), max(s[left], s[right])
	switch {
	case horizontal == absent:
		return [...]string{" ", "╎", "║", "│", "╏", "┃"}[vertical]
	case vertical == absent:
		return [...]string{" ", "╌", "═", "─", "╍", "━"}[horizontal]
	case max(vertical, horizontal) >= heavyDashed:
		return string(singleLines[index])
	case vertical == double && horizontal == double:
		return string(doubleLines[all])
	case vertical == double:
		return string(doubleUpright[all])
	case horizontal == double:
		return string(doubleAcross[all])
	}
	if corner := roundCorners[singleLines[index]]; round && corner != "" {
		return corner
	}
	return string(singleLines[index])
}

var roundCorners = map[rune]string{'┌': "╭", '┐': "╮", '└': "╰", '┘': "╯"}
