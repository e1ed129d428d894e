package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/status"
)

// section is a titled list about a run.
type section struct {
	title   string
	entries []string
}

// addRunAmongOthers tells a run as one short list.
func (p *page) addRunAmongOthers(r Run) {
	p.add(fmt.Sprintf("## %s %s (%s): %s", r.Condition.Mark, span(r.ID), inline(r.Loop), r.Condition.Label), r.lead())
	var lines []string
	add := func(title, text string) {
		if text != "" {
			lines = append(lines, "- "+title+": "+text)
		}
	}
	add("Input", inline(r.Input))
	for _, s := range r.sections() {
		lines = append(lines, "- "+s.title+":", bullets(s.entries, mostAmongOther, "  ", unchanged))
	}
	if r.ItemsText() == "" {
		var steps []string
		for _, step := range r.Steps[:min(len(r.Steps), 2*mostAmongOther)] {
			steps = append(steps, stepText(step))
		}
		add("Steps", join("; ", strings.Join(steps, "; "), counted(len(r.Steps)-len(steps), "more")))
	}
	add("The agent said", inline(r.Answer))
	if len(r.Work.Files) > 0 {
		add("Changed", r.Work.FilesText()+": "+r.Work.firstPaths(mostAmongOther, span))
	}
	add("Work", r.Work.markdown())
	add("Next", r.nextText())
	p.add(strings.Join(lines, "\n"))
	p.addFailure("", r.Failure, mostAmongOther)
}

// nextText lists the next steps but the report itself. They are no code block, since pasting one would take them all at once.
func (r Run) nextText() string {
	next := slices.DeleteFunc(slices.Clone(r.Next), func(c status.Choice) bool { return c.Name == ReadReport })
	return join(", ", texts(next, func(c status.Choice) string { return span(c.Command) })...)
}

func (p *page) addFailure(heading string, f *Failure, mostLines int) {
	if f == nil {
		return
	}
	lines := strings.Split(f.Output, "\n")
	end := strings.Join(lines[max(len(lines)-mostLines, 0):], "\n")
	p.add(heading, "The output of "+span(f.Node)+" ends with:", fenced("text", excerpt(end, mostLines)))
}

// addOnlyRun tells a run in full. What concerns only this machine comes last, so that it is easy to cut from a pull request.
func (p *page) addOnlyRun(r Run, needs []status.Need) {
	input, more, _ := strings.Cut(strings.TrimSpace(r.Input), "\n")
	p.add(fmt.Sprintf("# %s: %s", inline(r.Loop), cmp.Or(inline(clip(input, 80)), r.ItemsText(), r.Condition.Label)))
	p.add(fmt.Sprintf("%s **%s**, run %s. %s", r.Condition.Mark, r.Condition.Label, span(r.ID), r.lead()))
	p.addNeeds(needs)
	p.addFailure("## What failed", r.Failure, mostAlone/2)
	if more != "" || clip(input, 80) != input {
		p.add("## Input", fenced("text", excerpt(r.Input, mostAlone)))
	}
	if r.Answer != "" {
		p.add("## The agent's last answer", fenced("text", excerpt(r.Answer, mostAlone)))
	}
	for _, s := range r.sections() {
		p.add("## "+s.title, bullets(s.entries, mostAlone, "", unchanged))
	}
	if len(r.Work.Files) > 0 {
		p.add("## Changed: "+r.Work.FilesText(), bullets(r.Work.Files, mostAlone, "", fileText))
	}
	if len(r.Steps) > 0 {
		p.add("## Steps", bullets(r.Steps, mostAlone, "", stepText))
	}
	if where := r.Work.markdown(); where != "" {
		p.add("## The work", sentence(where))
	}
	if next := r.nextText(); next != "" {
		p.add("Next: " + next)
	}
}

// ReadReport is the name of the next step that prints a run's report.
const ReadReport = "report"

// lead says why a run stands where it does, unless it ended well, and what it took.
func (r Run) lead() string {
	reason, fork := "", ""
	if r.Condition.Tone != status.Good {
		reason = sentence(inline("Why: " + r.Condition.Reason))
	}
	if r.ForkOf != "" {
		fork = "It is a fork of " + span(r.ForkOf) + "; the cost before the fork is not counted here."
	}
	took := fmt.Sprintf("Started %s; %s.", r.StartedAt.Local().Format("Jan 2 15:04"), join(", ", plural(r.Visits, "visit"), r.TimeText(), r.costText()))
	return join(" ", reason, took, fork)
}

func (r Run) sections() []section {
	unfinished := texts(r.Unfinished, itemText)
	if r.NotStarted > 0 {
		unfinished = append(unfinished, plural(r.NotStarted, "item")+" not started")
	}
	outputs := texts(slices.Sorted(maps.Keys(r.Outputs)), func(name string) string { return span(name) + ": " + inline(r.Outputs[name]) })
	return slices.DeleteFunc([]section{
		{fmt.Sprintf("Done (%d)", len(r.Done)), texts(r.Done, itemText)},
		{fmt.Sprintf("Given up (%d)", len(r.GivenUp)), texts(r.GivenUp, itemText)},
		{fmt.Sprintf("Still to do (%d)", len(r.Unfinished)+r.NotStarted), unfinished},
		{"Denied", texts(r.Denied, noteText)},
		{"Warnings", texts(r.Warnings, noteText)},
		{"Outputs", outputs},
	}, func(s section) bool { return len(s.entries) == 0 })
}

func texts[T any](entries []T, text func(T) string) []string {
	var all []string
	for _, entry := range entries {
		all = append(all, text(entry))
	}
	return all
}

func unchanged(text string) string { return text }

// sentence capitalizes and closes a text that begins with one of the report's own words.
func sentence(text string) string {
	return strings.ToUpper(text[:1]) + strings.TrimSuffix(text[1:], ".") + "."
}

func itemText(i Item) string {
	text := join(" — ", inline(i.Title), inline(i.Reason))
	if i.Reason != "" && i.Run != "" {
		text += " (run " + span(i.Run) + ")"
	}
	if i.Branch != "" {
		text += ". Not merged, on the branch " + span(i.Branch)
	}
	if i.Command != "" {
		text += ". To bring it back: " + span(i.Command)
	}
	return text
}

func noteText(n Note) string {
	if n.Count > 1 {
		return fmt.Sprintf("%s (%d times)", inline(n.Text), n.Count)
	}
	return inline(n.Text)
}

func stepText(s Step) string {
	if s.Visits == 1 {
		return span(s.Node) + " " + inline(s.Last)
	}
	return fmt.Sprintf("%s %s (%s)", span(s.Node), inline(s.Last), join(", ", "the last of "+plural(s.Visits, "visit"), counted(s.Failures, "failed")))
}
