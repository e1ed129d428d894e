package dialog

import (
	"fmt"
	"slices"
	"time"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// pauseAfterText is how long after a stray letter an "a" still counts as part of a word.
const pauseAfterText = time.Second

// Permission asks whether an agent may use a tool. Like a gate, it takes two keys to allow.
// After each call of reply, the caller must call Done.
func Permission(node string, q engine.AgentRequest, diff string, drafts Drafts, reply func(engine.RequestReply)) *Box {
	b := newBox("◆ "+node+" asks to "+q.Action(), 100)
	b.body.Set(func(width int) []widget.Row {
		rows := widget.Wrapped(themes.Code, q.Text, width)
		if diff != "" {
			rows = append(append(rows, nil), diffview.PatchRows(diff, width)...)
		}
		return rows
	})
	p := &permissionDialog{Box: b, request: q, note: drafts.named(fmt.Sprintf("Note to %s, request %d", node, q.ID)), reply: reply}
	b.onStrayLetter = p.takeAsText
	p.showChoices()
	return b
}

type permissionDialog struct {
	*Box
	request engine.AgentRequest
	note    *textArea
	reply   func(engine.RequestReply)
	typedAt time.Time // when the last letter came that was no command
}

// takeAsText takes back a choice, because the user seems to be writing words that are meant for another place.
func (p *permissionDialog) takeAsText() {
	p.showChoices()
	p.typedAt, p.description = time.Now(), "Typed words allow nothing. Wait a second, then press a to allow, or d to deny with a note."
}

func (p *permissionDialog) showChoices() {
	p.fieldLabel, p.area, p.description = "", nil, ""
	p.buttons = action.Table{button("a", "Allow", func() { p.confirm("Allow this once?", engine.RequestReply{Allow: true}) })}
	if like := p.request.Like; like != "" {
		p.buttons = append(p.buttons, button("A", "Always", func() {
			p.confirm("Allow this, and for the rest of the run "+like+"?", engine.RequestReply{Allow: true, Always: true})
		}))
	}
	p.buttons = append(p.buttons, button("d", "Deny", p.askForNote), button("Esc", "Later", p.Close))
}

func (p *permissionDialog) confirm(question string, reply engine.RequestReply) {
	if time.Since(p.typedAt) < pauseAfterText {
		p.takeAsText()
		return
	}
	p.description = question
	p.buttons = action.Table{button("Enter", "Allow", func() { p.send(reply) }), button("Esc", "Back", p.showChoices)}
}

func (p *permissionDialog) askForNote() {
	p.fieldLabel, p.area, p.description = "Deny:", p.note, ""
	p.note.input.SetPlaceholder("what the agent should do instead, if you like")
	deny := button("Enter", "Deny", func() { p.send(engine.RequestReply{Note: p.note.text()}) })
	p.buttons = action.Table{deny, p.note.newLineButton(), button("Esc", "Back", p.showChoices)}
}

func (p *permissionDialog) send(reply engine.RequestReply) {
	p.busy, reply.Request = true, p.request.ID
	p.onSent = func() {
		if !reply.Allow {
			p.note.clear()
		}
	}
	p.reply(reply)
}

// AgentQuestion asks the question of an agent at work. After each call of reply, the caller must call Done.
func AgentQuestion(node string, q engine.AgentRequest, drafts Drafts, reply func(engine.RequestReply)) *Box {
	question := engine.Question{ID: fmt.Sprintf("%s, request %d", node, q.ID), Text: q.Text}
	for i, text := range q.Options {
		key := fmt.Sprint(i + 1)
		if len(q.Options) <= 26 {
			key = string(rune('A' + i))
		}
		question.Options = append(question.Options, engine.Option{Key: key, Text: text})
	}
	return Questions([]engine.Question{question}, drafts, func(answers []engine.Answer) {
		text := answers[0].Text
		// The agent knows its options by their words, not by the letters that the dialog gave them.
		if i := slices.IndexFunc(question.Options, func(o engine.Option) bool { return o.Key == answers[0].Option }); i >= 0 && text != q.Options[i] {
			text = q.Options[i] + ": " + text
		}
		reply(engine.RequestReply{Request: q.ID, Answer: text})
	})
}
