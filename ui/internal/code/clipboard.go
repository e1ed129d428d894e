package code

// Clipboard is shared by panes. It keeps the text itself, since many terminals drop OSC 52.
type Clipboard struct {
	terminal func(text string)
	text     string
}

// NewClipboard makes a clipboard that also offers each copy to the terminal's.
func NewClipboard(terminal func(text string)) *Clipboard { return &Clipboard{terminal: terminal} }

// Copy replaces what a paste inserts.
func (c *Clipboard) Copy(text string) {
	c.text = text
	c.terminal(text)
}

// Text is what a paste inserts.
func (c *Clipboard) Text() string { return c.text }
