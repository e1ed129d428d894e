package runs

import (
	"context"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/ui/internal/graph"
)

// survey follows the folder of runs, whoever starts and drives them.
func (s *Side) survey(ctx context.Context) {
	for listed, err := range engine.FollowAll(ctx, s.folders.Runs) {
		s.pump.Post(func() {
			for _, r := range slices.Clone(s.open) {
				if dir := r.handle.Dir(); r.stop == nil && indexOf(s.listed, dir) >= 0 && indexOf(listed, dir) < 0 {
					s.forget(r)
				}
			}
			s.listed, s.board.err = listed, err
			s.tally()
			s.surveyed = true
			s.recall()
		})
	}
}

// tally brings the board up to date. An open run stands there as it does in the other tabs.
func (s *Side) tally() {
	rows := slices.Clone(s.listed)
	for _, r := range s.open {
		l := engine.Listing{Dir: r.handle.Dir(), Snapshot: r.snap}
		if at := indexOf(rows, l.Dir); at < 0 {
			rows = slices.Insert(rows, 0, l)
		} else if rows[at].Err == nil {
			rows[at] = l
		}
	}
	s.board.set(rows)
	s.announce()
}

// opened returns the open run in that folder, or nil.
func (s *Side) opened(dir string) *run {
	if at := slices.IndexFunc(s.open, func(r *run) bool { return r.handle.Dir() == dir }); at >= 0 {
		return s.open[at]
	}
	return nil
}

// reach reads the run in that folder, unless it is open, and passes it on.
func (s *Side) reach(dir string, use func(*engine.Run, engine.Snapshot)) {
	if r := s.opened(dir); r != nil {
		use(r.handle, r.snap)
		return
	}
	s.pump.Go(func(ctx context.Context) {
		var snap engine.Snapshot
		handle, err := engine.Open(dir, s.folders.Runs)
		if err == nil {
			snap, err = handle.Snapshot()
		}
		if err != nil {
			s.report(ctx, err)
			return
		}
		s.pump.Post(func() { use(handle, snap) })
	})
}

// turnTo makes r the run that the tabs show, or none.
func (s *Side) turnTo(r *run) {
	old := s.current
	s.current = r
	if old != nil && old != r {
		old.wanted = false
		if old.asking.box != nil {
			old.asking.box.Close()
		}
		s.editor.ShowRun(old.snap.Source.Path, graph.Overlay{})
		s.retire(old)
	}
	if r == nil {
		s.refresh()
	} else {
		s.tick(r)
	}
}

// retire closes a run that is finished and out of sight.
func (s *Side) retire(r *run) {
	if !r.snap.Finished() || r == s.current || r.stop != nil {
		return
	}
	if at := indexOf(s.listed, r.handle.Dir()); at >= 0 { // The listing may be a moment behind.
		s.listed[at].Snapshot = r.snap
	}
	s.forget(r)
}

// forget closes a run.
func (s *Side) forget(r *run) {
	r.unfollow()
	s.open = slices.DeleteFunc(s.open, func(other *run) bool { return other == r })
	if r == s.current {
		s.turnTo(nil)
	}
}
