package output

import (
	"strconv"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// textStyle is the state that colour escape sequences (SGR) set. Its zero value is the theme's normal text.
type textStyle struct {
	fg, bg                                        tcell.Color
	bold, dim, italic, underline, reverse, strike bool
}

func (s textStyle) over(base tcell.Style, noColor bool) tcell.Style {
	if s.fg != tcell.ColorDefault && !noColor {
		base = base.Foreground(s.fg)
	}
	if s.bg != tcell.ColorDefault && !noColor {
		base = base.Background(s.bg)
	}
	return base.Bold(s.bold).Dim(s.dim).Italic(s.italic).Underline(s.underline).Reverse(s.reverse).StrikeThrough(s.strike)
}

func (s *textStyle) applySGR(params string) {
	if strings.Trim(params, "0123456789;:") != "" {
		return // This is a private sequence that also ends in m.
	}
	for codes := strings.Split(params, ";"); len(codes) > 0; {
		parts := strings.Split(codes[0], ":")
		codes = codes[1:]
		code := parseParam(parts[0])
		if code != 38 && code != 48 && code != 58 {
			s.applyCode(code)
			s.underline = s.underline && strings.Join(parts, ":") != "4:0"
			continue
		}
		var color tcell.Color
		if len(parts) == 6 {
			parts = append(parts[:2], parts[3:]...) // Drop the colour space id.
		}
		if len(parts) > 1 {
			color, _ = extendedColor(parts[1:])
		} else {
			color, codes = extendedColor(codes)
		}
		switch code {
		case 38:
			s.fg = color
		case 48:
			s.bg = color
		}
	}
}

func (s *textStyle) applyCode(code int) {
	switch {
	case code == 0:
		*s = textStyle{}
	case code == 1:
		s.bold = true
	case code == 2:
		s.dim = true
	case code == 22:
		s.bold, s.dim = false, false
	case code == 3 || code == 23:
		s.italic = code == 3
	case code == 4 || code == 24:
		s.underline = code == 4
	case code == 7 || code == 27:
		s.reverse = code == 7
	case code == 9 || code == 29:
		s.strike = code == 9
	case code == 39:
		s.fg = tcell.ColorDefault
	case code == 49:
		s.bg = tcell.ColorDefault
	case code >= 30 && code <= 37:
		s.fg = tcell.PaletteColor(code - 30)
	case code >= 40 && code <= 47:
		s.bg = tcell.PaletteColor(code - 40)
	case code >= 90 && code <= 97:
		s.fg = tcell.PaletteColor(code - 90 + 8)
	case code >= 100 && code <= 107:
		s.bg = tcell.PaletteColor(code - 100 + 8)
	}
}

// extendedColor reads "5;INDEX" or "2;R;G;B".
func extendedColor(codes []string) (color tcell.Color, rest []string) {
	switch {
	case len(codes) >= 2 && parseParam(codes[0]) == 5:
		return tcell.PaletteColor(parseParam(codes[1])), codes[2:]
	case len(codes) >= 4 && parseParam(codes[0]) == 2:
		return tcell.NewRGBColor(int32(parseParam(codes[1])), int32(parseParam(codes[2])), int32(parseParam(codes[3]))), codes[4:]
	}
	return tcell.ColorDefault, nil
}

// parseParam parses an SGR parameter. It returns 0 for an empty one, and at most 255.
func parseParam(digits string) int {
	n, _ := strconv.ParseUint(digits, 10, 8)
	return int(n)
}
