package lsp

import (
	"cmp"

	"github.com/loopdesk/loopdesk/editor/assist"
)

func (s *server) hover(params positionParams) (*hover, error) {
	c, recognized := s.cursorAt(params)
	if !recognized {
		return nil, nil
	}
	help := c.read(c.path).Help(c.pos)
	if help == "" {
		return nil, nil
	}
	return &hover{markup{"plaintext", help}}, nil
}

// definition answers with nothing where there is no name, and not with an error, because editors ask as the mouse moves.
func (s *server) definition(params positionParams) (found []location, _ error) {
	if c, recognized := s.cursorAt(params); recognized {
		if span, err := c.read(c.path).Definition(c.pos); err == nil {
			found = append(found, c.location(span))
		}
	}
	return found, nil
}

func (s *server) references(params referenceParams) (found []location, _ error) {
	c, recognized := s.cursorAt(params.positionParams)
	var all []assist.Reference
	if recognized {
		all, _ = c.read(c.path).References(c.pos) // Where there is no name, there are no references.
	}
	for _, r := range all {
		if !r.Declares || params.Context.IncludeDeclaration {
			found = append(found, c.location(r.Span))
		}
	}
	return found, nil
}

func (s *server) symbols(params positionParams) (found []symbolInfo, _ error) {
	// The protocol's kinds of symbol are those of programming languages. They only choose an icon.
	const file, class, function, variable, object = 1, 5, 12, 13, 19
	kinds := map[string]int{"node": function, "artifact": file, "template": class, "agent": object}
	if c, recognized := s.cursorAt(params); recognized {
		for _, symbol := range c.read(c.path).Symbols() {
			found = append(found, symbolInfo{symbol.Name, cmp.Or(kinds[symbol.Noun], variable), c.location(symbol.Span), symbol.Noun + "s"})
		}
	}
	return found, nil
}
