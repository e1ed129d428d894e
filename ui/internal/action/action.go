// Package action holds the one table of what a user can do. It feeds the keys, the footer, help, the palette and the docs.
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

// Title names the scope in help.
func (s Scope) Title() string {
	if s == Everywhere {
		return "Everywhere"
	}
	return string(s)
}

// Action is one thing that a user can do.
type Action struct {
	Name  string
	Keys  []string // as KeyName spells them
	Scope Scope
	Hint  string        // its word in the footer; empty to stay out of it
	Off   func() string // why it cannot be done now, or ""; nil if it always can
	Do    func()
}

// WhyOff says why the action cannot be done now, or is empty.
func (a Action) WhyOff() string {
	if a.Off == nil {
		return ""
	}
	return a.Off()
}

// KeyList is the action's keys as help shows them.
func (a Action) KeyList() string { return strings.Join(a.Keys, ", ") }

// Table is a list of actions, in the order in which they are shown.
type Table []Action

// Find returns the action that a key means in a scope. The scope's own come first.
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

// Hints returns the footer's actions: those that have a hint and can be done now.
func (t Table) Hints() Table {
	return slices.DeleteFunc(slices.Clone(t), func(a Action) bool { return a.Hint == "" || a.WhyOff() != "" })
}

// Markdown is the table as sections of a page.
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

// KeyName spells a key press: "a", "Enter", "Ctrl-S", "Shift-F5", "Alt-z".
func KeyName(event *tcell.EventKey) string {
	key, held := event.Key(), event.Modifiers()
	if key >= tcell.KeyF13 && key <= tcell.KeyF24 { // Some terminals report a shifted function key so.
		key, held = key-12, held|tcell.ModShift
	}
	name := tcell.KeyNames[key]
	switch key {
	case tcell.KeyRune:
		name, held = string(event.Rune()), held&^tcell.ModShift
	case tcell.KeyBacktab:
		name, held = "Tab", held|tcell.ModShift
	default:
	}
	if held&tcell.ModShift != 0 {
		name = "Shift-" + name
	}
	if held&tcell.ModAlt != 0 {
		name = "Alt-" + name
	}
	if held&tcell.ModCtrl != 0 && !strings.Contains(name, "Ctrl-") {
		name = "Ctrl-" + name
	}
	return name
}
