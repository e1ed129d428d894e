package output

import "context"

// Outcome is the state of a search.
type Outcome int

// The outcomes of a search.
const (
	Idle Outcome = iota
	Searching
	Found
	Wrapped // found after wrapping around the end of the log
	NotFound
	Unreadable
)

// search is the state of the view's current or latest search.
type search struct {
	origin  textPos // where the search restarts when the query changes
	outcome Outcome
	cancel  context.CancelFunc
}

// Find highlights query, ignoring case, and scrolls to its first match from the top of the pane. It returns at once,
// and cancels the previous search. An empty query ends the search.
func (v *View) Find(query string) {
	v.updateRequest(func(r *request) {
		if r.query == "" {
			v.search.origin = v.shown.start()
		}
		r.query = string(appendLower(nil, query))
		r.matched = false
		v.startSearch(v.search.origin, false)
	})
}

// NextMatch goes to the next or previous match. It starts from the current match if that is visible, and otherwise from the
// top of the pane.
func (v *View) NextMatch(backward bool) {
	v.updateRequest(func(r *request) {
		from := v.shown.start()
		switch matchLoaded := v.shown.match == r.match; {
		case !r.matched && v.search.outcome == Searching:
			from = v.search.origin
		case r.matched && (!matchLoaded || !r.match.before(from) && r.match.before(v.shown.end())):
			from = r.match
			if !backward {
				from.index++
			}
		}
		v.search.origin = from
		v.startSearch(from, backward)
	})
}

// Outcome returns the state of the search.
func (v *View) Outcome() Outcome {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.search.outcome
}

// endSearch cancels the search. The caller must hold v.mu.
func (v *View) endSearch() {
	if v.search.cancel != nil {
		v.search.cancel()
	}
	v.search.outcome = Idle
}

// startSearch searches in the background, starting at from. The caller must hold v.mu.
func (v *View) startSearch(from textPos, backward bool) {
	v.endSearch()
	path, query := v.request.path, v.request.query
	if query == "" {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	v.search.outcome, v.search.cancel = Searching, cancel
	v.pump.Go(func(ide context.Context) {
		defer cancel()
		defer context.AfterFunc(ide, cancel)()
		match, outcome := textPos{}, NotFound
		err := withLog(path, func(l *log) {
			match, outcome = (&searcher{log: l, query: []byte(query)}).find(ctx, from, backward)
		})
		if err != nil {
			outcome = Unreadable
		}
		v.updateRequest(func(r *request) {
			if ctx.Err() != nil {
				return
			}
			v.search.outcome = outcome
			r.matched = outcome == Found || outcome == Wrapped
			if r.matched {
				r.match, r.jump, r.scroll = match, toMatch, 0
			}
		})
		v.pump.Redraw()
	})
}
