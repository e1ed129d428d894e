package assist

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loopdesk/loopdesk/editor"
	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/editor/assist/internal/splice"
	"github.com/loopdesk/loopdesk/engine/loop"
)

var exportNamePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pL_$][\pL\p{Nd}_$]*$`)
})

// Creation returns the change that creates the file or the hook named at pos. It reports false if nothing is
// missing there.
func (d *Document) Creation(pos loop.Pos) (Change, bool) {
	if p := d.placeAt(d.offset(pos)); p != nil {
		if changes := d.creations(p); len(changes) > 0 {
			return changes[0], true
		}
	}
	return Change{}, false
}

// creationFixes offers to create each file and hook that the loop names and that is missing.
func (d *Document) creationFixes(offer func(line int, c Change)) {
	for i := range d.places {
		for _, c := range d.creations(&d.places[i]) {
			offer(d.pos(d.places[i].value.Start).Line, c)
		}
	}
}

// creations lists a change for each missing file that a place names. A place in a template can name several.
func (d *Document) creations(p *place) (changes []Change) {
	if IsTestFile(d.path) || p.field == nil || !p.namesFile() && !p.isHook() {
		return nil
	}
	for _, name := range d.expansions(p) {
		if p.isHook() {
			changes = append(changes, d.hookCreation(name)...)
		} else if d.isMissing(name) {
			noun, text := d.startOfFile(p, name)
			changes = append(changes, Change{Title: "Create the " + noun + " " + name, Files: []NewFile{{d.resolve(name), text}}})
		}
	}
	return changes
}

// isMissing reports whether a name could be that of a file, and there is no such file.
func (d *Document) isMissing(name string) bool {
	if strings.TrimSpace(name) == "" || strings.HasSuffix(name, "/") || strings.Contains(name, "\n") || strings.Contains(name, "{{") {
		return false
	}
	_, err := d.readFile(name)
	return errors.Is(err, fs.ErrNotExist)
}

// startOfFile returns what kind of file a place names, and its first text.
func (d *Document) startOfFile(p *place, name string) (noun, text string) {
	isJSON := editor.LanguageOf(name) == editor.JSON
	switch {
	case p.isChildFile() && isJSON:
		return "loop", d.startOfJSONChild(p.in.value, name)
	case p.isChildFile():
		return "loop", d.startOfChild(p.in.value, p.path[len(p.path)-2], name)
	case p.isSchemaFile():
		return "schema", startOfSchema(p.in.value, isJSON)
	}
	// Any text here would be sent to the agent. The checker warns for as long as the file is empty.
	return "prompt file", ""
}

// startOfChild returns a loop that declares the inputs which a subloop gives, and the outputs which the loop reads.
func (d *Document) startOfChild(subloop *outline.Value, id, name string) string {
	text := "name: " + loopNameOf(name) + "\nentry: work\n"
	if inputs := keysOf(subloop.Get("with")); inputs != nil {
		text += "inputs:\n  required: [" + strings.Join(inputs, ", ") + "]\n"
	}
	if agent := d.root.Get("defaults").Get(agent).String(); slices.Contains(loop.BuiltInAgents(), agent) {
		text += "defaults: { agent: " + agent + ", on_error: park }\n"
	} else {
		text += "defaults: { on_error: park }\n"
	}
	if outputs := d.outputsRead(id); outputs != nil {
		text += "outputs:\n"
		for _, output := range outputs {
			text += "  " + output + ": \"{{nodes.work.stdout}}\"\n"
		}
	}
	text += "nodes:\n  work:\n    type: command\n    cmd: echo"
	for _, input := range keysOf(subloop.Get("with")) {
		text += " {{inputs." + input + "}}"
	}
	return text + "\n    next: done\n  done: { type: stop }\n"
}

func (d *Document) startOfJSONChild(subloop *outline.Value, name string) string {
	text := strings.NewReplacer("NAME", loopNameOf(name), caret, "").Replace(jsonStarter)
	f := splice.New(text, outline.Read(text), true)
	for _, input := range keysOf(subloop.Get("with")) {
		f.Append(splice.Path{"inputs", "required"}, splice.Text(input), placeKey)
	}
	return f.Text
}

// outputsRead lists the outputs of a subloop's children that the loop file reads.
func (d *Document) outputsRead(id string) (names []string) {
	path := `json\.`
	if d.hasList(id) {
		path += `\d+\.outputs\.`
	}
	reads := regexp.MustCompile(`nodes\.` + regexp.QuoteMeta(id) + `\.(?:this_item\.|any_item\.)?` + path + `([\pL\p{Nd}_-]+)`)
	for _, m := range reads.FindAllStringSubmatch(d.text, -1) {
		if !slices.Contains(names, m[1]) {
			names = append(names, m[1])
		}
	}
	return names
}

// loopNameOf returns the name for a new loop, which is that of its file.
func loopNameOf(path string) string {
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	if !isName(name) {
		return "my-loop"
	}
	return name
}

// startOfSchema returns a schema for a node's answer. It asks for the value that routes the node, if one does.
func startOfSchema(n *outline.Value, isJSON bool) string {
	f := splice.New("type: object\n", outline.Read("type: object\n"), false)
	if isJSON {
		const text = "{\n  \"type\": \"object\"\n}\n"
		f = splice.New(text, outline.Read(text), true)
	}
	name, value := "summary", splice.Map(splice.Text("string").Named("type"))
	if route := n.Get("route").String(); route != "" {
		var outcomes []splice.Value
		for _, outcome := range keysOf(n.Get("outcomes")) {
			outcomes = append(outcomes, splice.Text(outcome))
		}
		if outcomes != nil {
			value = splice.Map(splice.List(outcomes...).Named("enum"))
		}
		path := strings.Split(route, ".")
		for _, key := range slices.Backward(path[1:]) {
			value = splice.Map(splice.Text("object").Named("type"), splice.List(splice.Text(key)).Named("required"), splice.Map(value.Named(key)).Named("properties"))
		}
		name = path[0]
	}
	f.Set(splice.Path{"required"}, splice.List(splice.Text(name)), placeLast)
	f.Set(splice.Path{"properties", name}, value, placeLast)
	return f.Text
}

// hookCreation returns the change that creates a hook's module, or that adds its export to the module. It returns
// none if the hook is there.
func (d *Document) hookCreation(hook string) []Change {
	module, export := splitHook(hook)
	if !exportNamePattern().MatchString(export) {
		return nil
	}
	if d.isMissing(module) {
		return []Change{{Title: "Create the hook module " + module, Files: []NewFile{{d.resolve(module), d.hookFunctions(module, "")}}}}
	}
	s, err := d.readFile(module)
	if err != nil || strings.Contains(s.text, "export *") || regexp.MustCompile(`\b`+regexp.QuoteMeta(export)+`\b`).MatchString(s.text) {
		return nil
	}
	gap := "\n"
	if s.text != "" && !strings.HasSuffix(s.text, "\n") {
		gap += "\n"
	}
	return []Change{s.replace(fmt.Sprintf("Add the hook %s to %s", export, module), len(s.text), len(s.text), gap+d.hookFunctions(module, export))}
}

func splitHook(hook string) (module, export string) {
	cut := strings.LastIndex(hook, "#")
	return hook[:max(cut, 0)], hook[cut+1:]
}

// hookFunctions returns a function for each export that the loop asks of a module, or only for the one named.
func (d *Document) hookFunctions(module, only string) string {
	var functions, written []string
	for i := range d.places {
		p := &d.places[i]
		if p.field == nil || !p.isHook() {
			continue
		}
		for _, hook := range d.expansions(p) {
			file, export := splitHook(hook)
			if d.resolve(file) == d.resolve(module) && (only == "" || export == only) && exportNamePattern().MatchString(export) && !slices.Contains(written, export) {
				functions, written = append(functions, hookFunction(p.field.Name, export)), append(written, export)
			}
		}
	}
	return strings.Join(functions, "\n")
}

// hookFunction returns the start of a hook for a field. It refuses until it is written, so that a check which was
// forgotten lets nothing through.
func hookFunction(field, export string) string {
	unwritten := `"The hook ` + export + ` is not written yet."`
	comment, params, body := "Returns the reasons to refuse the move from ctx.from to ctx.to. An empty list accepts it.", "ctx", "return ["+unwritten+"];"
	switch field {
	case "guard":
		comment, params, body = "Returns { status } for the document at path, or { errors } to refuse it.", "path, ctx", "return { errors: ["+unwritten+"] };"
	case "preflight":
		comment, params, body = "Errors refuse the run, and warnings stay with it.", "{ root, runPath, inputs }", "return { errors: ["+unwritten+"], warnings: [] };"
	case "on_answer", "onAnswer":
		comment, body = "Writes ctx.answer into the file ctx.question.file. Throwing refuses the answer.", "throw new Error("+unwritten+");"
	}
	if export == "default" {
		return fmt.Sprintf("// %s\nexport default function (%s) {\n  %s\n}\n", comment, params, body)
	}
	return fmt.Sprintf("// %s\nexport function %s(%s) {\n  %s\n}\n", comment, export, params, body)
}
