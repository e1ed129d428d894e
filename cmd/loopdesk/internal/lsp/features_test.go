package lsp

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	ship     = "ship.loop.yaml"
	shipText = `entry: look # 😀
name: ship
defaults: { on_error: park }
nodes:
  look: { type: command, cmd: "echo 😀漢字😀", next: write }
  write:
    type: prompt
    agent: claude
    prompt_file: prompts/write.md
    next: done
  done: { type: stop }
`
	prompt     = "prompts/write.md"
	promptText = "😀 漢字 {{nodes.look.stdout}}\n"
)

func shipFiles() map[string]string { return map[string]string{ship: shipText, prompt: promptText} }

// inEachForm runs a test with the texts in each form in which editors send and save them.
func inEachForm(t *testing.T, test func(c *client, form func(string) string)) {
	for name, form := range map[string]func(string) string{
		"plain": func(text string) string { return text },
		"CRLF":  func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":   func(text string) string { return byteOrderMark + text },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(start(t, map[string]string{ship: form(shipText), prompt: form(promptText)}), form)
		})
	}
}

func TestDiagnosticsAndTheirFixes(t *testing.T) {
	inEachForm(t, func(c *client, form func(string) string) {
		c.set(ship, form(strings.Replace(shipText, "next: write", "next: wrte", 1)))
		d := c.await(ship, "wrte")[0]
		if d.Severity != severityError || d.Code == "" || !strings.Contains(d.Message, `"write"`) {
			c.Errorf("the diagnostic is %+v", d)
		}
		c.apply(c.action(c.at(ship, "wr^te"), "write").Edit)
		if c.text(ship) != form(shipText) {
			c.Errorf("the fix gave %q", c.text(ship))
		}
		c.await(ship)

		c.set(ship, form(strings.Replace(shipText, "entry: look", "entry: lok", 1)))
		c.await(ship, "lok")
		c.apply(c.action(c.at(ship, "l^ok"), "Create the stop node").Edit)
		if want := form(strings.Replace(shipText, "entry: look", "entry: lok", 1) + "  lok:\n    type: stop\n"); c.text(ship) != want {
			c.Errorf("the fix gave %q, want %q", c.text(ship), want)
		}
	})
}

func TestNavigationAndRename(t *testing.T) {
	inEachForm(t, func(c *client, form func(string) string) {
		c.set(ship, form(shipText))
		var found []location
		c.call("textDocument/definition", c.at(ship, "next: ^write }"), &found)
		if len(found) != 1 || found[0].Range.Start != c.at(ship, "^write:").Position {
			c.Errorf("the definition is %+v", found)
		}
		c.call("textDocument/definition", c.at(ship, "prompts/^write.md"), &found)
		if len(found) != 1 || found[0].URI != c.uri(prompt) {
			c.Errorf("the prompt's definition is %+v", found)
		}

		params := referenceParams{positionParams: c.at(ship, "entry: look^")}
		for _, want := range [][]string{{ship + ": look", prompt + ": look"}, {ship + ": look", ship + ": look", prompt + ": look"}} {
			c.call("textDocument/references", params, &found)
			if !slices.EqualFunc(found, want, func(l location, text string) bool { return c.covered(l) == text }) {
				c.Errorf("the references are %+v, want %q", found, want)
			}
			params.Context.IncludeDeclaration = true
		}

		var target renameTarget
		c.call("textDocument/prepareRename", c.at(ship, "next: write^ }"), &target)
		if target.Placeholder != "write" || c.covered(location{c.uri(ship), target.Range}) != ship+": write" {
			c.Errorf("the name to rename is %+v", target)
		}
		var edit workspaceEdit
		c.call("textDocument/rename", renameParams{c.at(ship, "entry: ^look"), "見る"}, &edit)
		c.apply(&edit)
		for name, want := range map[string]string{ship: form(shipText), prompt: strings.TrimPrefix(form(promptText), byteOrderMark)} {
			if c.text(name) != strings.ReplaceAll(want, "look", "見る") {
				c.Errorf("the rename gave %q", c.text(name))
			}
		}
		err := c.conn.Call(c.Context(), "textDocument/rename", renameParams{c.at(ship, "^write:"), "done"}, nil)
		if err == nil || !strings.Contains(err.Error(), "is taken") {
			c.Errorf("a rename to a name in use gave %v", err)
		}
	})
}

func TestAnEditorWithoutVersionsGetsPlainChanges(t *testing.T) {
	c := connect(t, quietServer(), shipFiles())
	c.call("initialize", struct{}{}, nil)
	c.set(ship, shipText)
	var edit workspaceEdit
	c.call("textDocument/rename", renameParams{c.at(ship, "^done:"), "end"}, &edit)
	if got := applied(shipText, edit.Changes[c.uri(ship)]...); got != strings.ReplaceAll(shipText, "done", "end") || edit.DocumentChanges != nil {
		t.Errorf("the rename is %+v", edit)
	}
}

func TestHoverAndSymbols(t *testing.T) {
	c := start(t, shipFiles())
	c.set(ship, shipText)
	var help hover
	c.call("textDocument/hover", c.at(ship, "^next: write"), &help)
	if !strings.HasPrefix(help.Contents.Value, "next: ") {
		t.Errorf("the help is %+v", help)
	}
	var symbols []symbolInfo
	c.call("textDocument/documentSymbol", c.at(ship, "^"), &symbols)
	var got []string
	for _, s := range symbols {
		got = append(got, fmt.Sprint(s.Container, " ", s.Name, " ", s.Location.Range.Start.Line, "-", s.Location.Range.End.Line))
	}
	if want := []string{"nodes look 4-4", "nodes write 5-9", "nodes done 10-10"}; !slices.Equal(got, want) {
		t.Errorf("the symbols are %q, want %q", got, want)
	}
}

func TestCompletion(t *testing.T) {
	c := start(t, shipFiles())
	c.set(ship, shipText)
	for _, test := range []struct{ file, text, label, want, filter string }{
		{prompt, "😀 {{nodes.lo^}}\n", "look", "😀 {{nodes.look", "look"},
		{ship, strings.Replace(shipText, "next: write", "next: wr^", 1), "write", shipText, "write"},
		{ship, shipText + "  ask:\n    type: command\n    max_v^\n", "max_visits", "    max_visits: ", "max_visits"},
		{"a.loop.json", `{"inputs": {"req^"}}`, "required", `{"inputs": {"required": ["$0"]}}`, `"required`},
		{"blank.loop.yaml", "\n^\n", "", "entry:", ""},
	} {
		c.set(test.file, strings.Replace(test.text, "^", "", 1))
		var list completionList
		at := c.at(test.file, test.text)
		c.call("textDocument/completion", at, &list)
		i := slices.IndexFunc(list.Items, func(item completionItem) bool { return strings.HasPrefix(item.Label, test.label) })
		if i < 0 {
			t.Fatalf("%q completes to %+v", test.text, list)
		}
		item := list.Items[i]
		got, r := applied(c.text(test.file), item.TextEdit), item.TextEdit.Range
		if !strings.Contains(got, test.want) || !strings.HasPrefix(item.FilterText, test.filter) || r.Start.Line != at.Position.Line || r.End.Line != at.Position.Line {
			t.Errorf("%q completes to %q by %+v", test.text, got, item)
		}
	}
}

func TestAPromptIsCheckedAsItIsTypedAndOnTheDisk(t *testing.T) {
	c := start(t, shipFiles())
	broken := strings.Replace(promptText, "look", "lok", 1)
	c.set(prompt, broken) // Its loop is not open.
	if d := c.await(prompt, "lok")[0]; !strings.HasPrefix(d.Message, "there is no node") {
		t.Errorf("the diagnostic is %+v", d)
	}
	c.set(prompt, promptText)
	c.await(prompt)
	c.close(prompt)

	c.set(ship, shipText)
	c.await(ship)
	c.must(os.Remove(filepath.Join(c.dir, prompt)))
	c.await(ship, prompt)
	c.write(prompt, broken)
	if d := c.await(prompt, "lok"); len(d[0].Related) > 0 {
		t.Errorf("the diagnostic points at itself: %+v", d)
	}
	c.awaitThat(ship, func(report []diagnostic) bool {
		return len(report) == 1 && len(report[0].Related) == 1 && c.covered(report[0].Related[0].Location) == prompt+": lok"
	})
	c.close(ship)
	c.await(prompt)
}

func TestAParentFollowsItsUnsavedChild(t *testing.T) {
	const child = "name: child\nentry: done\nnodes:\n  done: { type: stop }\n"
	c := start(t, map[string]string{"child.yaml": child})
	c.set(ship, "name: parent\ndefaults: { on_error: park }\nentry: sub\nnodes:\n  sub: { type: subloop, loop: child.yaml, next: done }\n  done: { type: stop }\n")
	c.await(ship)
	c.set("child.yaml", strings.Replace(child, "entry: done", "entry: dne", 1))
	c.await("child.yaml", "dne")
	c.await(ship, "child.yaml")
	c.close("child.yaml")
	c.await("child.yaml")
	c.await(ship)
}

func TestOtherFilesAreLeftAlone(t *testing.T) {
	c := start(t, shipFiles())
	others := map[string]string{
		"compose.yaml":   "name: app\nservices: [\n",
		"kind.yaml":      "kind: Cluster\nnodes:\n  - role: worker\n",
		"package.json":   `{"name": "app", "entry": "main.js"}`,
		"api.test.yaml":  "cases:\n  - name: login\n",
		"empty.yaml":     "",
		"README.md":      "{{nodes.nothing}}",
		"a.loop.yaml.md": "entry: x",
	}
	for name, text := range others {
		c.set(name, text)
		for _, method := range []string{"hover", "definition", "references", "documentSymbol", "prepareRename", "rename", "codeAction", "completion"} {
			var answer json.RawMessage
			c.call("textDocument/"+method, c.at(name, "^"), &answer)
			if !slices.Contains([]string{"null", "[]", `{"isIncomplete":false,"items":[]}`}, string(answer)) {
				t.Errorf("%s in %s gives %s", method, name, answer)
			}
		}
	}
	// The second report shows that the first round, which covered the other files, is complete.
	c.set(ship, shipText)
	c.await(ship)
	c.set(ship, strings.Replace(shipText, "entry: look", "entry: lok", 1))
	c.await(ship, "lok")
	for name := range others {
		if report, sent := c.report(name); sent {
			t.Errorf("%s got %+v", name, report)
		}
	}
}

func TestATestFileFollowsItsLoop(t *testing.T) {
	const test = "ship.test.yaml"
	const text = `loop: ship.loop.yaml
cases:
  - name: 😀
    play: { look: [{ exit: 0 }], write: [{ exit: 0 }] }
    expect: { prompts: { write: 漢字 } }
`
	c := start(t, shipFiles())
	c.set(test, text)
	c.await(test)
	var edit workspaceEdit
	c.call("textDocument/rename", renameParams{c.at(test, "^write: ["), "draft"}, &edit)
	c.apply(&edit)
	if c.text(test) != strings.ReplaceAll(text, "write", "draft") || !strings.Contains(c.text(ship), "  draft:") {
		t.Errorf("the rename gave %q and %q", c.text(test), c.text(ship))
	}
	c.await(ship)
	c.write(prompt, "Other words.\n")
	c.await(test, "漢字")
	c.set(prompt, promptText)
	c.await(test)
}

func TestAHookModuleIsNoticedWhenItAppears(t *testing.T) {
	c := start(t, shipFiles())
	c.set(ship, shipText+"preflight: ./hooks.mjs#ready\n")
	c.awaitThat(ship, func(report []diagnostic) bool { return len(report) == 1 })
	c.write("hooks.mjs", "export function ready() {}\n")
	c.await(ship)
}
