package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine/internal/status"
)

// These limits keep the report of a long night short. Its JSON leaves nothing out.
const (
	mostNeeds      = 10 // with their commands
	mostSections   = 8  // runs that are told in full
	mostBriefRuns  = 20 // further runs, at a line each
	mostAmongOther = 5  // entries of a list, where a report has several runs
	mostAlone      = 40 // entries of a list, and lines of a text, in the report of one run
)

// page collects the blocks of a Markdown text.
type page struct{ blocks []string }

func (p *page) add(blocks ...string) { p.blocks = append(p.blocks, blocks...) }

// Markdown returns the report for a person to read. That of one run can serve as the text of a pull request.
func (r Report) Markdown() string {
	var p page
	if r.single {
		p.addOnlyRun(r.Runs[0], r.Needs)
	} else {
		p.addOverview(r)
	}
	return join("\n\n", p.blocks...) + "\n"
}

func (p *page) addOverview(r Report) {
	if r.Since.IsZero() {
		p.add("# All runs")
	} else {
		p.add("# Runs since " + r.Since.Local().Format("Mon Jan 2 15:04"))
	}
	p.add(totalsText(r))
	p.addNeeds(r.Needs)
	full := 0
	for ; full < min(len(r.Runs), mostSections) && r.Runs[full].urgency() != nothingToTell; full++ {
		p.addRunAmongOthers(r.Runs[full])
	}
	p.addBriefRuns(r.Runs[full:])
	if len(r.Unreadable) > 0 {
		p.add("## Runs that cannot be read", "They are not in the totals.",
			bullets(r.Unreadable, mostAmongOther, "", func(u Unreadable) string { return span(u.ID) + ": " + inline(u.Error) }))
	}
	if r.Older > 0 {
		p.add(fmt.Sprintf("Not shown: %s. See `loopdesk report --since all`.", plural(r.Older, "older run")))
	}
}

func totalsText(r Report) string {
	t, needs := r.Totals, "Nothing needs you."
	if len(r.Needs) == 1 {
		needs = "**1 thing needs you.**"
	} else if len(r.Needs) > 1 {
		needs = fmt.Sprintf("**%d things need you.**", len(r.Needs))
	}
	if t.Runs == 0 {
		return "There are no runs to report. " + needs
	}
	lines := []string{needs + "\n", fmt.Sprintf("- %s: %s", plural(t.Runs, "run"), statusesText(t.Statuses))}
	if len(r.Unreadable) > 0 {
		lines[1] += fmt.Sprintf("; %d more cannot be read", len(r.Unreadable))
	}
	if t.Done+t.GivenUp > 0 {
		lines = append(lines, "- Items: "+join(", ", counted(t.Done, "done"), counted(t.GivenUp, "given up")))
	}
	if t.ToLand > 0 {
		lines = append(lines, "- Work to land: "+plural(t.ToLand, "run"))
	}
	return strings.Join(append(lines, "- Total: "+join(", ", t.costText(), t.callTimeText())), "\n")
}

func (p *page) addNeeds(needs []status.Need) {
	if len(needs) == 0 {
		return
	}
	p.add("## Needs you")
	// A run that only has to be resumed must not push a question off the page.
	isResume := func(n status.Need) bool { return n.Kind == status.Resume }
	others := slices.DeleteFunc(slices.Clone(needs), isResume)
	needs = slices.Concat(others, slices.DeleteFunc(slices.Clone(needs), func(n status.Need) bool { return !isResume(n) }))
	for _, n := range needs[:min(len(needs), mostNeeds)] {
		p.add(fmt.Sprintf("%s, since %s: %s", span(n.Run), n.Since.Local().Format("Jan 2 15:04"), inline(n.Heading)))
		if len(n.Details) > 0 {
			p.add(fenced("text", excerpt(strings.Join(n.Details, "\n"), 8)))
		}
		p.add(commands(n.Choices))
	}
	if len(needs) > mostNeeds {
		p.add(fmt.Sprintf("And %d more: `loopdesk needs` lists them all.", len(needs)-mostNeeds))
	}
}

func (p *page) addBriefRuns(runs []Run) {
	if len(runs) == 0 {
		return
	}
	shown := min(len(runs), mostBriefRuns)
	p.add("## "+plural(len(runs), "run")+" in brief", bullets(runs[:shown], shown, "", func(r Run) string {
		toLand := ""
		if r.Work.ToLand {
			toLand = "**not landed**"
		}
		facts := join("; ", r.Condition.Label, r.ItemsText(), r.troubleText(), r.Work.FilesText(), toLand, join(", ", r.Usage().Cost(), r.TimeText()))
		return fmt.Sprintf("%s %s (%s): %s", r.Condition.Mark, span(r.ID), inline(r.Loop), facts)
	}))
	if rest := total(runs[shown:]); rest.Runs > 0 {
		p.add(fmt.Sprintf("The other %d: %s. `loopdesk runs` lists them.", rest.Runs, join("; ", statusesText(rest.Statuses), counted(rest.ToLand, "with work to land"))))
	}
	p.add("`loopdesk report RUN` tells one in full.")
}

// bullets returns a list of the first entries, and a last line that counts the rest.
func bullets[T any](entries []T, most int, indent string, text func(T) string) string {
	if len(entries) == most+1 { // The line that counts one entry may as well show it.
		most++
	}
	var lines []string
	for _, entry := range entries[:min(len(entries), most)] {
		lines = append(lines, indent+"- "+text(entry))
	}
	if len(entries) > most {
		lines = append(lines, fmt.Sprintf("%s- … and %d more", indent, len(entries)-most))
	}
	return strings.Join(lines, "\n")
}

func commands(choices []status.Choice) string {
	var lines []string
	for _, c := range choices {
		lines = append(lines, c.Command)
	}
	if len(lines) == 0 {
		return ""
	}
	return fenced("sh", strings.Join(lines, "\n"))
}
