package code

// Clipboard is shared by all panes. It stores the text itself, because many terminals ignore OSC 52.
type Clipboard struct {
	copyToTerminal func(text string)
	text           string
}

// NewClipboard returns a clipboard that also passes each copied text to copyToTerminal.
func NewClipboard(copyToTerminal func(text string)) *Clipboard {
	return &Clipboard{copyToTerminal: copyToTerminal}
}

// Copy puts text on the clipboard.
func (c *Clipboard) Copy(text string) {
	c.text = text
	c.copyToTerminal(text)
}

// Text returns the text on the clipboard.
func (c *Clipboard) Text() string { return c.text }
