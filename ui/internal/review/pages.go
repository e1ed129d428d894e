package review

import (
	"path"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/diffview"
	"github.com/loopdesk/loopdesk/ui/internal/markdown"
	"github.com/loopdesk/loopdesk/ui/internal/reader"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// page is the summary, a document or a changed file.
type page struct {
	path     string // It is empty for the summary.
	version  string
	document *Document
	file     *diffview.File
	view     reader.View // It is made when the page is first shown, and is nil for the summary.
	outline  []markdown.Heading
}

func (p *page) has(c engine.Comment) bool {
	return p.path == c.Path && (p.document != nil) == c.Document
}

func (p *page) viewedKey() string { return p.version + " " + p.path }

func (p *page) contains(text string) bool {
	if p.document != nil {
		return strings.Contains(strings.ToLower(p.document.Text), strings.ToLower(text))
	}
	return p.file != nil && p.file.Contains(text)
}

func (s *Screen) page() *page { return s.pages[s.current] }

// buildPages lists the documents and the files of the baseline. The page that is shown stays, if it still exists.
func (s *Screen) buildPages() {
	shown := &page{}
	if s.pages != nil {
		shown = s.page()
	}
	s.pages = []*page{{}}
	for _, d := range s.gate.Documents {
		s.pages = append(s.pages, &page{path: d.File, version: d.Hash, document: &d})
	}
	for _, f := range byFolder(s.changes[s.base().Tree].Files) {
		s.pages = append(s.pages, &page{path: f.Path, version: f.ID, file: f})
	}
	at := max(slices.IndexFunc(s.pages, func(p *page) bool { return p.path == shown.path && (p.file == nil) == (shown.file == nil) }), 0)
	if s.pages[at].version == shown.version && s.pages[at].path == shown.path {
		s.pages[at] = shown // It keeps its cursor.
	}
	s.summary.Set(s.summaryRows)
	s.showPage(at)
}

// byFolder returns the files with those of each folder together. Git lists a subfolder in the midst of them.
func byFolder(files []*diffview.File) []*diffview.File {
	return slices.SortedStableFunc(slices.Values(files), func(a, b *diffview.File) int {
		aFolder, _ := path.Split(a.Path)
		bFolder, _ := path.Split(b.Path)
		return strings.Compare(aFolder, bFolder)
	})
}

func (s *Screen) showPage(index int) {
	s.current = index
	p := s.page()
	if p.view == nil && index > 0 {
		s.makeView(p)
	}
	s.showNotes()
	s.buildList()
}

// mostViews limits the memory that a long review takes. A page that has lost its view opens at its top again.
const mostViews = 64

func (s *Screen) makeView(p *page) {
	s.withViews = append(s.withViews, p)
	if len(s.withViews) > mostViews {
		s.withViews[0].view, s.withViews = nil, s.withViews[1:]
	}
	switch {
	case p.document != nil:
		view := markdown.NewView(p.path, p.document.Text, p.document.Before)
		p.view, p.outline = view, view.Outline()
	case p.file != nil:
		tree := s.work.Tree
		load := func(done func(string)) { s.host.ReadFile(tree, p.path, done) }
		p.view = diffview.NewView(p.file, diffview.Options{Load: load, SideBySide: &s.sideBySide})
	}
}

func (s *Screen) turnPage(by int) { s.showPage((s.current + by + len(s.pages)) % len(s.pages)) }

// toggleViewed marks the page as viewed and goes to the next that is not, or takes the mark away.
func (s *Screen) toggleViewed() {
	key := s.page().viewedKey()
	defer s.saveDraft()
	if s.draft.Viewed[key] {
		delete(s.draft.Viewed, key)
		return
	}
	s.draft.Viewed[key] = true
	for step := range s.pages {
		if next := (s.current + step) % len(s.pages); next > 0 && !s.draft.Viewed[s.pages[next].viewedKey()] {
			s.showPage(next)
			return
		}
	}
	s.showPage(0)
	s.message = widget.Span{Role: themes.OK, Text: "✓ You have viewed everything."}
}
