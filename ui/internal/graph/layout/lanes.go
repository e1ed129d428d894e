package layout

import (
	"cmp"
	"slices"
)

// Past these limits a line is hard to follow, so it is replaced by a badge.
const (
	maxLanes = 4  // on each side
	maxSpan  = 50 // nodes that one line passes
)

// The sides of the main column.
const (
	left  = iota // lines that skip down the page
	right        // lines that turn back up
)

// lane is a vertical line beside the column. All links that reach one node on that side share it.
type lane struct {
	to    *vertex
	side  int
	track int // zero is next to the column
	// first and last count two steps a node: its own row, then its exits.
	first, last int
	links       []*link
	exits       []int // the rows at which links join, from the top
}

// assignLanes gives the innermost tracks to the shortest lanes, and returns the lanes that got a track. The
// links of the others become badges.
func assignLanes(ranked []*vertex) []*lane {
	lanes := gatherLanes(ranked)
	slices.SortStableFunc(lanes, func(a, b *lane) int { return cmp.Compare(a.last-a.first, b.last-b.first) })
	used := make([][2][maxLanes]bool, 2*len(ranked))
	var assigned []*lane
	for _, l := range lanes {
		steps := used[l.first : l.last+1]
		busy := func(step [2][maxLanes]bool) bool { return step[l.side][l.track] }
		for l.track < maxLanes && slices.ContainsFunc(steps, busy) {
			l.track++
		}
		if l.track == maxLanes {
			for _, k := range l.links {
				k.route, k.lane = byBadge, nil
			}
			continue
		}
		for i := range steps {
			steps[i][l.side][l.track] = true
		}
		assigned = append(assigned, l)
	}
	return assigned
}

func gatherLanes(ranked []*vertex) []*lane {
	var lanes []*lane
	into := make([][2]*lane, len(ranked))
	for _, v := range ranked {
		for _, k := range v.links {
			if k.route != byLane {
				continue
			}
			side, span := left, k.to.rank-v.rank
			if span < 0 {
				side, span = right, -span
			}
			if span > maxSpan {
				k.route = byBadge
				continue
			}
			l := into[k.to.rank][side]
			if l == nil {
				l = &lane{to: k.to, side: side, first: 2 * k.to.rank, last: 2 * k.to.rank}
				into[k.to.rank][side] = l
				lanes = append(lanes, l)
			}
			l.first, l.last = min(l.first, 2*v.rank+1), max(l.last, 2*v.rank+1)
			l.links = append(l.links, k)
			k.lane = l
		}
	}
	return lanes
}
