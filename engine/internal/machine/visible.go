package machine

import (
	"strconv"
	"strings"
	"unicode"
)

// Visible spells out the characters that could hide or reorder a part of a request on a terminal. Tabs and line ends stay.
func Visible(text string) string {
	var shown strings.Builder
	for i, r := range text {
		isLayout := r == '\t' || r == '\n' || strings.HasPrefix(text[i:], "\r\n")
		if !isLayout && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			shown.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}
