package lsp

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/loopdesk/loopdesk/editor/assist"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// pollInterval is how often the files that the loops name are looked at. Not every editor can watch files for a server.
const pollInterval = 400 * time.Millisecond

// checkResult is the outcome of checking one loop or test file.
type checkResult struct {
	diagnostics []loop.Diagnostic
	inputs      map[string]fileState // the files that it depends on, as they were before the check
}

// fileState tells one version of a file from another. The zero value differs from the state of every file, even a missing one.
type fileState struct {
	known, open bool
	text        string
	size        int64
	mode        fs.FileMode
	modified    int64
}

func (f snapshot) state(path string) fileState {
	state := fileState{known: true}
	state.text, state.open = f.texts[path]
	if info, err := os.Stat(path); err == nil {
		state.size, state.mode, state.modified = info.Size(), info.Mode(), info.ModTime().UnixNano()
	}
	return state
}

// keepChecking publishes the diagnostics whenever a text or a file changes. Changes that arrive during a check are
// covered by one more check.
func (s *server) keepChecking(ctx context.Context, conn *jsonrpc2.Conn) {
	results, published := map[string]checkResult{}, map[string]publishParams{}
	for poll := time.Tick(pollInterval); ; {
		edited := false
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
			edited = true
		case <-poll:
		}
		files := s.snapshot()
		if !s.refresh(files, results) && !edited {
			continue
		}
		s.survive("the diagnostics", func() { published = publish(ctx, conn, published, files.reports(results)) })
	}
}

// publish sends the reports that differ from the old ones, clears those that are gone, and returns reports.
func publish(ctx context.Context, conn *jsonrpc2.Conn, old, reports map[string]publishParams) map[string]publishParams {
	send := func(report publishParams) {
		_ = conn.Notify(ctx, "textDocument/publishDiagnostics", report) // This fails only if the editor has gone.
	}
	for path, report := range old {
		if _, stays := reports[path]; !stays {
			send(publishParams{URI: report.URI, Diagnostics: []diagnostic{}})
		}
	}
	for path, report := range reports {
		if !reflect.DeepEqual(report, old[path]) {
			send(report)
		}
	}
	return reports
}

// refresh checks again each loop whose inputs have changed, and reports whether any result was replaced or dropped.
func (s *server) refresh(files snapshot, results map[string]checkResult) (changed bool) {
	loops, had := files.loops(), len(results)
	maps.DeleteFunc(results, func(path string, _ checkResult) bool { return !slices.Contains(loops, path) })
	changed = len(results) < had
	for _, path := range loops {
		now := map[string]fileState{path: files.state(path)}
		for input := range results[path].inputs {
			now[input] = files.state(input)
		}
		if maps.Equal(now, results[path].inputs) {
			continue
		}
		result := checkResult{inputs: now}
		s.survive("the check of "+path, func() { result = files.check(path, now) })
		results[path], changed = result, true
	}
	return changed
}

// check checks a loop or a test file. An input that is not in before gets the zero state. It may have changed while it
// was read, and this causes one more check.
func (f snapshot) check(path string, before map[string]fileState) checkResult {
	text, result := f.text(path), checkResult{inputs: map[string]fileState{path: before[path]}}
	if _, isOpen := f.open[path]; !isOpen && text == "" {
		return result // The loop that owned an open file has been deleted.
	}
	compiled, diagnostics := assist.Check(path, text, f.texts)
	inputs := f.namedBy(path)
	if compiled != nil {
		inputs = slices.AppendSeq(inputs, maps.Keys(compiled.Sources))
	}
	for _, d := range diagnostics {
		inputs = append(inputs, d.Span.File)
		for _, note := range d.Notes {
			inputs = append(inputs, note.Span.File)
		}
	}
	for _, input := range inputs {
		result.inputs[input] = before[input]
	}
	result.diagnostics = diagnostics
	return result
}

// reports groups the diagnostics by the file that they are in. An open loop has a report even if it is clean.
func (f snapshot) reports(results map[string]checkResult) map[string]publishParams {
	type finding struct {
		span    loop.Span
		message string
	}
	byFile, seen := map[string][]diagnostic{}, map[finding]bool{}
	for _, path := range f.loops() {
		if f.open[path].recognized && byFile[path] == nil {
			byFile[path] = []diagnostic{}
		}
		for _, d := range withOrigins(results[path].diagnostics) {
			if key := (finding{d.Span, d.Message}); !seen[key] { // Two loops may share a file.
				seen[key] = true
				byFile[d.Span.File] = append(byFile[d.Span.File], f.diagnostic(d))
			}
		}
	}
	reports := map[string]publishParams{}
	for path, diagnostics := range byFile {
		id := f.id(path)
		reports[path] = publishParams{id.URI, id.Version, diagnostics}
	}
	return reports
}

// withOrigins adds, for each problem that a loop reports for a file that it names, the same problem in that file. The
// checker gives that place as a note that begins with "here in the", and one more for each file in between.
func withOrigins(diagnostics []loop.Diagnostic) (all []loop.Diagnostic) {
	place := regexp.MustCompile(`^(line \d+ of|in) .+?: `) // The message need not name the file in which it is shown.
	for _, d := range diagnostics {
		all = append(all, d)
		notes := d.Notes
		for i, note := range notes {
			if strings.HasPrefix(note.Message, "here in the ") {
				d.Span, d.Message, d.Notes = note.Span, place.ReplaceAllString(d.Message, ""), notes[i+1:]
				all = append(all, d)
			}
		}
	}
	return all
}

func (f snapshot) diagnostic(d loop.Diagnostic) diagnostic {
	out := diagnostic{
		Range:    f.location(d.Span).Range,
		Severity: severityError,
		Code:     d.Code,
		Source:   "loopdesk",
		Message:  strings.TrimSpace(d.Message + "\n" + d.Suggestion),
	}
	if d.Severity == loop.Warning {
		out.Severity = severityWarning
	}
	for _, note := range d.Notes {
		out.Related = append(out.Related, relatedInfo{f.location(note.Span), note.Message})
	}
	return out
}
