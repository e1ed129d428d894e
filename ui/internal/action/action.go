// Package action defines the table of everything that a user can do. The key bindings, the footer, the help dialog,
// the command palette and docs/keys.md are all built from that table.
package action

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
)

// Scope names the tab in which an action's keys apply.
type Scope string

// Everywhere is the scope of keys that apply in every tab.
const Everywhere Scope = ""

// Title returns the scope's heading in the help dialog.
func (s Scope) Title() string {
	if s == Everywhere {
		return "Everywhere"
	}
	return string(s)
}

// Action is one thing that a user can do.
type Action struct {
	Name     string
	Keys     []string // in the form that KeyName returns
	Scope    Scope
	Hint     string        // the label in the footer; if empty, the footer omits the action
	Disabled func() string // returns why the action is disabled, or ""; nil means always enabled
	Do       func()
}

// DisabledReason returns the reason that the action is disabled, or "" if it is enabled.
func (a Action) DisabledReason() string {
	if a.Disabled == nil {
		return ""
	}
	return a.Disabled()
}

// KeyList returns the action's keys, separated by commas.
func (a Action) KeyList() string { return strings.Join(a.Keys, ", ") }

// Table is a list of actions, in the order in which they are shown.
type Table []Action

// Find returns the action that a key is bound to in a scope. The scope's own actions take precedence over those that
// apply everywhere.
func (t Table) Find(key string, scope Scope) (Action, bool) {
	for _, in := range []Scope{scope, Everywhere} {
		for _, a := range t.In(in) {
			if slices.Contains(a.Keys, key) {
				return a, true
			}
		}
	}
	return Action{}, false
}

// In returns the actions of exactly that scope.
func (t Table) In(scope Scope) Table {
	return slices.DeleteFunc(slices.Clone(t), func(a Action) bool { return a.Scope != scope })
}

// Scopes lists the scopes that have actions, Everywhere first.
func (t Table) Scopes() []Scope {
	scopes := []Scope{Everywhere}
	for _, a := range t {
		if !slices.Contains(scopes, a.Scope) {
			scopes = append(scopes, a.Scope)
		}
	}
	return scopes
}

// Hints returns the actions for the footer, which are those that have a hint and are enabled.
func (t Table) Hints() Table {
	return slices.DeleteFunc(slices.Clone(t), func(a Action) bool { return a.Hint == "" || a.DisabledReason() != "" })
}

// Markdown formats the table as Markdown, with a section for each scope.
func (t Table) Markdown() string {
	var page strings.Builder
	for _, scope := range t.Scopes() {
		fmt.Fprintf(&page, "\n## %s\n\n| Action | Keys |\n| --- | --- |\n", scope.Title())
		for _, a := range t.In(scope) {
			fmt.Fprintf(&page, "| %s | %s |\n", a.Name, a.KeyList())
		}
	}
	return page.String()
}

// KeyName returns the name of a key press, such as "a", "Enter", "Ctrl-S", "Shift-F5" or "Alt-z".
func KeyName(event *tcell.EventKey) string {
	key, modifiers := event.Key(), event.Modifiers()
	name := tcell.KeyNames[key]
	switch key {
	case tcell.KeyRune:
		name, modifiers = string(event.Rune()), modifiers&^tcell.ModShift
	case tcell.KeyBacktab:
		name, modifiers = "Tab", modifiers|tcell.ModShift
	default:
	}
	if modifiers&tcell.ModShift != 0 {
		name = "Shift-" + name
	}
	if modifiers&tcell.ModAlt != 0 {
		name = "Alt-" + name
	}
	if modifiers&tcell.ModCtrl != 0 && !strings.Contains(name, "Ctrl-") {
		name = "Ctrl-" + name
	}
	if name == "Ctrl-Alt-m" { // Most terminals send Alt-Enter as Esc and a carriage return, which tcell reads so.
		return "Alt-Enter"
	}
	return name
}
