package dialog

import (
	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Start asks for a run's inputs, of which there is at least one. The caller answers start with Done.
func Start(name string, inputs []loop.Input, start func(values []string)) *Box {
	b := newBox("Start a run of "+name, 80)
	values, at := make([]string, len(inputs)), 0
	b.field.SetChangedFunc(func(string) {
		values[at] = b.typed()
		b.body.Set(func(int) []widget.Row { return inputRows(inputs, values, at) })
	})
	edit := func(index int) {
		at = (index + len(inputs)) % len(inputs)
		b.label = inputs[at].Name + ":"
		b.field.SetText(values[at])
		b.body.Set(func(int) []widget.Row { return inputRows(inputs, values, at) })
	}
	edit(0)
	next, back := button("Tab", "Next", func() { edit(at + 1) }), button("Shift-Tab", "Back", func() { edit(at - 1) })
	next.Keys, back.Keys = append(next.Keys, "Down"), append(back.Keys, "Up")
	b.buttons = action.Table{button("Enter", "Start", func() {
		for i, input := range inputs {
			if input.Required && values[i] == "" {
				if i == at {
					b.refusal = "The loop needs a value for " + input.Name + "."
				}
				edit(i)
				return
			}
		}
		b.busy = true
		start(values)
	}), next, back, button("Esc", "Cancel", b.Close)}
	return b
}

func inputRows(inputs []loop.Input, values []string, at int) []widget.Row {
	rows := make([]widget.Row, len(inputs))
	for i, input := range inputs {
		rows[i] = widget.Styled(themes.Text, "  "+widget.Pad(input.Name, 18))
		if i == at {
			rows[i] = widget.Styled(themes.Accent, "▸ "+widget.Pad(input.Name, 18))
		}
		switch {
		case values[i] != "":
			rows[i] = rows[i].Add(themes.Text, values[i])
		case input.Required:
			rows[i] = rows[i].Add(themes.Warning, "required")
		default:
			rows[i] = rows[i].Add(themes.Dim, "optional")
		}
	}
	return rows
}
