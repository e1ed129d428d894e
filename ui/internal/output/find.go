package output

import "context"

// Outcome is how a search stands.
type Outcome int

// The outcomes of a search.
const (
	Idle Outcome = iota
	Searching
	Found
	Wrapped // found after going round the end of the log
	Missing
	Unreadable
)

// search is the view's search under way, or its last.
type search struct {
	origin  spot // where a changed query is looked for
	outcome Outcome
	cancel  context.CancelFunc
}

// Find marks query, in any case, and goes to its nearest match from the top of the pane on.
// It returns at once, and ends the search before it. An empty query ends searching.
func (v *View) Find(query string) {
	v.ask(func(r *request) {
		if r.query == "" {
			v.search.origin = v.shown.start()
		}
		r.query = string(fold(nil, query))
		r.matched = false
		v.seek(v.search.origin, false)
	})
}

// Step goes to the next or the previous match: from the current one if it shows, or else from the top of the pane.
func (v *View) Step(backward bool) {
	v.ask(func(r *request) {
		from := v.shown.start()
		switch arrived := v.shown.match == r.match; {
		case !r.matched && v.search.outcome == Searching:
			from = v.search.origin
		case r.matched && (!arrived || !r.match.before(from) && r.match.before(v.shown.end())):
			from = r.match
			if !backward {
				from.index++
			}
		}
		v.search.origin = from
		v.seek(from, backward)
	})
}

// Outcome says how the search stands.
func (v *View) Outcome() Outcome {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.search.outcome
}

// endSearch and seek need the lock held.
func (v *View) endSearch() {
	if v.search.cancel != nil {
		v.search.cancel()
	}
	v.search.outcome = Idle
}

func (v *View) seek(from spot, backward bool) {
	v.endSearch()
	path, query := v.asked.path, v.asked.query
	if query == "" {
		return
	}
	ctx, cancel := context.WithCancel(v.ctx)
	v.search.outcome, v.search.cancel = Searching, cancel
	go func() {
		defer cancel()
		match, outcome := spot{}, Missing
		err := withLog(path, func(l *log) {
			match, outcome = (&seeker{log: l, query: []byte(query)}).seek(ctx, from, backward)
		})
		if err != nil {
			outcome = Unreadable
		}
		v.ask(func(r *request) {
			if ctx.Err() != nil {
				return
			}
			v.search.outcome = outcome
			r.matched = outcome == Found || outcome == Wrapped
			if r.matched {
				r.match, r.jump, r.scroll = match, toMatch, 0
			}
		})
		v.dirty()
	}()
}
