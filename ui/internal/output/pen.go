package output

import (
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// pen is the state that colour escapes (SGR) set. Its zero value is the theme's text.
type pen struct {
	fg, bg                                        tcell.Color
	bold, dim, italic, underline, reverse, strike bool
}

func (p pen) on(base tcell.Style, noColor bool) tcell.Style {
	if p.fg != tcell.ColorDefault && !noColor {
		base = base.Foreground(p.fg)
	}
	if p.bg != tcell.ColorDefault && !noColor {
		base = base.Background(p.bg)
	}
	return base.Bold(p.bold).Dim(p.dim).Italic(p.italic).Underline(p.underline).Reverse(p.reverse).StrikeThrough(p.strike)
}

func (p *pen) apply(params string) {
	if strings.Trim(params, "0123456789;:") != "" {
		return // a private sequence that also ends in m
	}
	for codes := strings.Split(params, ";"); len(codes) > 0; {
		parts := strings.Split(codes[0], ":")
		codes = codes[1:]
		code := number(parts[0])
		if code != 38 && code != 48 && code != 58 {
			p.set(code)
			p.underline = p.underline && strings.Join(parts, ":") != "4:0"
			continue
		}
		var color tcell.Color
		if len(parts) == 6 {
			parts = append(parts[:2], parts[3:]...) // without the colour space
		}
		if len(parts) > 1 {
			color, _ = extendedColor(parts[1:])
		} else {
			color, codes = extendedColor(codes)
		}
		switch code {
		case 38:
			p.fg = color
		case 48:
			p.bg = color
		}
	}
}

func (p *pen) set(code int) {
	switch {
	case code == 0:
		*p = pen{}
	case code == 1:
		p.bold = true
	case code == 2:
		p.dim = true
	case code == 22:
		p.bold, p.dim = false, false
	case code == 3 || code == 23:
		p.italic = code == 3
	case code == 4 || code == 24:
		p.underline = code == 4
	case code == 7 || code == 27:
		p.reverse = code == 7
	case code == 9 || code == 29:
		p.strike = code == 9
	case code == 39:
		p.fg = tcell.ColorDefault
	case code == 49:
		p.bg = tcell.ColorDefault
	case code >= 30 && code <= 37:
		p.fg = tcell.PaletteColor(code - 30)
	case code >= 40 && code <= 47:
		p.bg = tcell.PaletteColor(code - 40)
	case code >= 90 && code <= 97:
		p.fg = tcell.PaletteColor(code - 90 + 8)
	case code >= 100 && code <= 107:
		p.bg = tcell.PaletteColor(code - 100 + 8)
	}
}

// extendedColor reads "5;INDEX" or "2;R;G;B".
func extendedColor(codes []string) (color tcell.Color, rest []string) {
	switch {
	case len(codes) >= 2 && number(codes[0]) == 5:
		return tcell.PaletteColor(number(codes[1])), codes[2:]
	case len(codes) >= 4 && number(codes[0]) == 2:
		return tcell.NewRGBColor(int32(number(codes[1])), int32(number(codes[2])), int32(number(codes[3]))), codes[4:]
	}
	return tcell.ColorDefault, nil
}

// number is 0 for an empty parameter and at most 255.
func number(digits string) int {
	n, _ := strconv.ParseUint(digits, 10, 8)
	return int(n)
}
