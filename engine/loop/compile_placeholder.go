package loop

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
)

// escapedBraces is how a template writes two opening braces.
const escapedBraces = "{{'{{'}}"

// usage says where a template is used. That decides which placeholders it may hold.
type usage int

const (
	inText usage = iota
	inCommand
	inArgument // of an agent
	inLabel    // of a gate
)

// templateKey is the key under which a compiled template is cached.
type templateKey struct {
	value *tree.Value
	usage usage
}

// template compiles a scalar of the loop file. It is nil for any other value.
func (c *compiler) template(v *tree.Value, use usage) *Template {
	if !v.Is(tree.Scalar) {
		return nil
	}
	key := templateKey{v, use}
	if c.templates[key] == nil {
		c.templates[key] = c.parseTemplate(c.file, v, use)
		c.checkCutByComment(v)
	}
	return c.templates[key]
}

func (c *compiler) parseTemplate(in file, v *tree.Value, use usage) *Template {
	t := &Template{Span: in.span(v.Range)}
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			t.Parts = append(t.Parts, Part{Text: literal.String()})
			literal.Reset()
		}
	}
	unsearched := v.Inner
	for rest := v.Text; rest != ""; {
		ref, length := scanPlaceholder(rest)
		switch {
		case strings.HasPrefix(rest, escapedBraces):
			literal.WriteString("{{")
			length = len(escapedBraces)
		case ref == nil:
			literal.WriteByte(rest[0])
			length = 1
		default:
			// Placeholders appear in the source in the same order as in the value.
			at, found := in.src.Find(rest[:length], unsearched)
			unsearched.Start = at.End
			if !found {
				at, unsearched = v.Range, tree.Range{}
			}
			ref.Span = in.span(at)
			if words := pathWords(in, ref, at, found); use != inLabel {
				c.checkRef(ref, use, words)
			} else if !c.checkLabelRef(ref, words) {
				literal.WriteString(rest[:length])
				break
			}
			flush()
			t.Parts = append(t.Parts, Part{Ref: ref})
		}
		rest = rest[length:]
	}
	flush()
	if use == inCommand {
		c.checkCommand(t, v)
	}
	return t
}

// scanPlaceholder reads the placeholder that text starts with, if it does.
func scanPlaceholder(text string) (*Ref, int) {
	inner, ok := strings.CutPrefix(text, "{{")
	if !ok {
		return nil, 0
	}
	inner, raw := strings.CutPrefix(inner, "{")
	inner = strings.TrimLeft(inner, " ")
	rest := strings.TrimLeftFunc(inner, func(r rune) bool { return nameRune(r) || r == '.' })
	path := strings.Split(inner[:len(inner)-len(rest)], ".")
	rest, optional := strings.CutPrefix(rest, "?")
	closer := "}}"
	if raw {
		closer = "}}}"
	}
	rest, closed := strings.CutPrefix(strings.TrimLeft(rest, " "), closer)
	if !closed || slices.Contains(path, "") {
		return nil, 0
	}
	ref := &Ref{Path: path, Optional: optional, Raw: raw}
	if len(path) > 2 && path[0] == "nodes" && (path[2] == thisItem || path[2] == anyItem) {
		ref.itemWord, ref.ThisItem = path[2], path[2] == thisItem
		ref.Path = slices.Delete(path, 2, 3)
	}
	return ref, len(text) - len(rest)
}

// pathWords returns each dotted name of a placeholder with its own span.
func pathWords(in file, ref *Ref, at tree.Range, exact bool) []word {
	words := make([]word, len(ref.written()))
	for i, name := range ref.written() {
		words[i] = word{text: name, span: ref.Span}
		if exact {
			found, _ := in.src.Find(name, at)
			words[i], at.Start = word{name, in.span(found), true}, found.End
		}
	}
	return words
}

// placeholderForms lists the valid placeholders. NAME and ID stand for names that the user chooses.
func placeholderForms(use usage) []string {
	forms := slices.Clone(commonForms())
	if use == inArgument {
		forms = append(forms, "prompt", "session_id")
	}
	return forms
}

// commonForms lists the placeholders that are valid everywhere.
var commonForms = sync.OnceValue(func() []string {
	forms := []string{
		"input", "inputs.NAME", "env.NAME", "run_id", "run_dir", "loop_dir", "visit",
		"note", "fixes", "answers", "document", "dispatch", "artifacts.NAME", "artifacts.NAME.path",
		"changes", "changes.path",
	}
	for _, output := range nodeOutputs() {
		forms = append(forms, "nodes.ID."+output)
	}
	for _, output := range callOutputs {
		forms = append(forms, "nodes.ID."+thisItem+"."+output, "nodes.ID."+anyItem+"."+output)
	}
	return forms
})

// checkRef checks a placeholder against placeholderForms, one dotted name at a time.
func (c *compiler) checkRef(ref *Ref, use usage, words []word) {
	if ref.Name() == statusPlaceholder && (use == inText || use == inCommand) {
		return // See checkStatusReads.
	}
	message := fmt.Sprintf("unknown placeholder {{%s}}", ref.Name())
	forms, done := placeholderForms(use), ""
	if ref.Path[0] == "nodes" && len(ref.Path) > 2 {
		output := 2 + len(words) - len(ref.Path)
		c.outputsRead = append(c.outputsRead, outputRead{ref: ref, node: words[1], output: words[output], path: words[output+1:]})
		if field := words[output].text; field == "json" || field == "item" {
			words = words[:output+1] // The rest is a path into the value.
		}
	}
	for i, w := range words {
		var names, rests []string
		for _, form := range forms {
			name, rest, _ := strings.Cut(form, ".")
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
			if name == w.text || name == "NAME" || name == "ID" {
				rests = append(rests, rest)
			}
		}
		if rests == nil {
			suggestion := "use " + joinWithOr(names)
			if names == nil {
				suggestion = "end it after " + words[i-1].text
			} else if i == 0 {
				suggestion += "; for plain braces write " + escapedBraces
			}
			c.reportUnknown(codeUnknownPlaceholder, w, message, names, suggestion)
			return
		}
		if i == 1 && !c.checkPlaceholderName(words[0].text, w) {
			return
		}
		forms, done = rests, done+w.text+"."
	}
	if !slices.Contains(forms, "") {
		forms = slices.DeleteFunc(forms, func(form string) bool {
			return strings.HasPrefix(form, thisItem+".") || strings.HasPrefix(form, anyItem+".")
		})
		c.fail(codeUnknownPlaceholder, ref.Span, message, fmt.Sprintf("follow %q with %s", done, joinWithOr(forms)))
	}
}

// checkPlaceholderName checks that the second name of a placeholder, such as ID in nodes.ID, is declared.
func (c *compiler) checkPlaceholderName(root string, w word) bool {
	switch root {
	case "inputs":
		return c.checkDeclared(inputNames, w)
	case "artifacts":
		return c.checkDeclared(artifactNames, w)
	case "nodes":
		return c.checkDeclared(nodeNames, w)
	}
	return true
}
