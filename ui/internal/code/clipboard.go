package code

import "github.com/loopdesk/loopdesk/editor"

// Clipboard is shared by all panes. It stores the text itself, because many terminals ignore OSC 52.
type Clipboard struct {
	copyToTerminal func(text string)
	clip           editor.Clip
}

// NewClipboard returns a clipboard that also passes each copied text to copyToTerminal.
func NewClipboard(copyToTerminal func(text string)) *Clipboard {
	return &Clipboard{copyToTerminal: copyToTerminal}
}

// Copy puts text on the clipboard.
func (c *Clipboard) Copy(text string) { c.put(editor.Clip{Text: text}) }

func (c *Clipboard) put(clip editor.Clip) {
	c.clip = clip
	c.copyToTerminal(clip.Text)
}

// Text returns the text on the clipboard.
func (c *Clipboard) Text() string { return c.clip.Text }
