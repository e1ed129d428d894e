package protocol

import (
	"context"
	"fmt"
	"strconv"

	"github.com/loopdesk/loopdesk/engine"
)

// noItem is the pick that merges nothing.
const noItem = "none"

// Picked is the reply of pick.
type Picked struct {
	OK     bool    `json:"ok"`
	Picked *string `json:"picked"` // the id of the child's run, or null for none
}

// Pick records which item of a subloop is to be merged. item is its number, from 1, or none.
func Pick(ctx context.Context, r *engine.Run, item string) (Picked, error) {
	index, err := strconv.Atoi(item)
	if item != noItem && (err != nil || index < 1) {
		return Picked{}, UsageError(fmt.Sprintf("pick takes the number of an item, from 1, or none, not %q", item))
	}
	s, err := r.Pick(ctx, index)
	if err != nil {
		return Picked{}, err
	}
	reply := Picked{OK: true}
	for _, c := range s.ChildrenOf(s.Latest(s.At)) {
		if c.Item.Index == index {
			reply.Picked = &c.Run
		}
	}
	return reply, nil
}
