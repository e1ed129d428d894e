package workbench

import (
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/rivo/tview"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

func TestSevenTabsAndTheFooterAreReachableAtEverySize(t *testing.T) {
	looks, err := NewThemeSwitcher("", "")
	terminal := tcell.NewSimulationScreen("UTF-8")
	if err != nil || terminal.Init() != nil {
		t.Fatal("no screen or no theme:", err)
	}
	defer terminal.Fini()
	s := New(looks)
	badge := func() widget.Row { return widget.Styled(themes.Error, "✗1 ") }
	s.SetHeader(badge, badge, nil)
	names := []action.Scope{"Loop", "Graph", "Run", "Problems", "Artifacts", "Runs", "Changes"}
	for i, name := range names {
		s.AddTab(&Tab{Name: name, Pane: min(Pane(i), Bottom), View: tview.NewBox(), Badge: badge})
		s.AddActions(action.Action{Keys: []string{"F9"}, Hint: "A long hint"})
	}
	s.AddActions(s.WindowActions()...)
	for _, size := range [][2]int{{80, 24}, {160, 48}, {40, 12}, {100, 30}} {
		terminal.SetSize(size[0], size[1])
		s.SetRect(0, 0, size[0], size[1])
		for _, name := range names {
			s.ShowTab(name)
			s.Draw(terminal)
			var text strings.Builder
			for i := range size[0] * size[1] {
				cell, _, _ := terminal.Get(i%size[0], i/size[0])
				text.WriteString(cell)
			}
			wants := []string{"▸ " + string(name) + " ✗1", "^P Commands", "F1 Help"}
			if size[0] == 80 {
				wants = append(wants, "F6 Pane")
			}
			for _, other := range names {
				if size[0] >= 80 {
					wants = append(wants, " "+string(other)+" ")
				}
			}
			for _, want := range wants {
				if !strings.Contains(text.String(), want) {
					t.Errorf("%v on %s: no %q", size, name, want)
				}
			}
		}
	}
}
