package stream

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
)

// StateMark returns the sign for how a tool call stands.
func StateMark(state engine.EntryState) string {
	switch state {
	case engine.StateOK:
		return "✓"
	case engine.StateFailed, engine.StateDenied:
		return "✗"
	case engine.StateStopped:
		return "⊘"
	default:
		return "→"
	}
}

// ToolEnd says how a tool call ended and how long it took.
func ToolEnd(e engine.TranscriptEntry) string {
	if e.Ended.IsZero() {
		return string(e.State)
	}
	return fmt.Sprintf("%s in %s", e.State, Duration(e.Ended.Sub(e.At)))
}

// toolResults adds the results of a visit's tool calls to its log, each as soon after its call's line as it is known.
type toolResults struct {
	rows    *engine.Transcript
	out     *lines
	label   string // begins each line
	next    int    // the first row whose line the log has not reached
	waiting []int  // the rows whose line has been printed, but not their result
}

// resultsOf prints the results that have come for a visit's earlier lines. It returns nil if results are not shown.
func (p *Printer) resultsOf(v *engine.Visit, label string) *toolResults {
	if !p.showsResults || v.Agent == "" {
		return nil
	}
	t := p.results[v.Index]
	if t == nil {
		t = &toolResults{rows: p.run.Transcript(v), out: p.out, label: label}
		p.results[v.Index] = t
	}
	if _, err := t.rows.Refresh(); err != nil {
		p.out.say("! " + err.Error())
	}
	t.printEnded(-1)
	return t
}

// leaveResults prints the last results of a visit and closes its transcript, if the visit has ended.
func (p *Printer) leaveResults(v *engine.Visit) {
	if t := p.results[v.Index]; t != nil && !v.EndedAt.IsZero() {
		t.finish()
		t.rows.Close()
		delete(p.results, v.Index)
	}
}

// copyLog prints a piece of the log with the results in it.
func (t *toolResults) copyLog(log io.Reader) {
	for in := bufio.NewReaderSize(log, longestLine); ; {
		line, _ := in.ReadSlice('\n') // A long line comes in pieces.
		if len(line) == 0 {
			return
		}
		_, _ = t.out.Write(line)
		t.afterLine(string(line))
	}
}

// afterLine is told each line of the log once it is printed.
func (t *toolResults) afterLine(line string) {
	call, isCall := strings.CutPrefix(line, "→ ")
	if !isCall {
		return
	}
	call = strings.TrimSuffix(strings.TrimSpace(call), "…")
	// The row is the next tool call, or close to it, unless the line is the agent's own text or has no row.
	const maxPassed = 8
	var passed []int
	for i := t.next; i < t.rows.Len() && len(passed) < maxPassed; i++ {
		e, err := t.rows.Row(i)
		if err != nil || e.Kind != engine.EntryTool {
			continue
		}
		passed = append(passed, i)
		if strings.HasPrefix(strings.Join(strings.Fields(e.Tool+" "+e.Summary), " "), call) {
			t.next, t.waiting = i+1, append(t.waiting, passed...)
			t.printEnded(i)
			return
		}
	}
}

// finish prints the results that are left when the visit has ended.
func (t *toolResults) finish() {
	for ; t.next < t.rows.Len(); t.next++ {
		t.waiting = append(t.waiting, t.next)
	}
	t.printEnded(-1)
}

// printEnded prints the results that have come. Each names its call, but for the row whose line was printed just now.
func (t *toolResults) printEnded(justPrinted int) {
	var running []int
	for _, i := range t.waiting {
		e, err := t.rows.Row(i)
		switch {
		case err != nil:
			t.out.say("! " + err.Error())
		case e.Kind != engine.EntryTool:
		case e.State == engine.StateRunning:
			running = append(running, i)
		default:
			name := e.Tool + " " + e.Summary + ": "
			if i == justPrinted {
				name = ""
			}
			justPrinted = -1
			text := "  " + StateMark(e.State) + " " + name + ToolEnd(e) + excerpt(cmp.Or(e.Output, e.Diff))
			t.out.say(t.label + strings.ReplaceAll(text, "\n", "\n"+t.label))
		}
	}
	t.waiting = running
}

// excerpt returns the last lines of a tool's output, each after a line break.
func excerpt(output string) string {
	const maxLines = 10
	if strings.TrimSpace(output) == "" {
		return ""
	}
	var text strings.Builder
	all := strings.Split(strings.TrimRight(output, "\r\n"), "\n")
	if len(all) > maxLines {
		fmt.Fprintf(&text, "\n    … the last %d of %d lines; logs --json has them all", maxLines, len(all))
	}
	for _, line := range all[max(len(all)-maxLines, 0):] {
		fmt.Fprintf(&text, "\n    │ %.500s", strings.ReplaceAll(line, "\r", ""))
	}
	return text.String()
}
