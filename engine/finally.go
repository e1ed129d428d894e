package engine

import (
	"context"
	"errors"
	"fmt"
)

// runFinally takes the result of a move, and runs the finally node if the run has ended and no driver is there to do so.
func (r *Run) runFinally(ctx context.Context, s Snapshot, err error) (Snapshot, error) {
	if err != nil || s.Phase() != Finishing || r.folder.Driven() {
		return s, err
	}
	after, err := r.drive(ctx, DriveOptions{}, nil, func(*State) {})
	if err != nil && !errors.Is(err, ErrDriven) {
		return s, fmt.Errorf("the run has ended, but its finally node %s has not; resume the run: %w", s.Loop.Finally, err)
	} else if after.State == nil {
		return s, nil
	}
	return after, nil
}
