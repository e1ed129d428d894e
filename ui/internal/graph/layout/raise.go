package layout

import (
	"cmp"
	"slices"
)

// maxDetour is how far down the column a node that only leads back up may stand from the last node that leads to
// it.
const maxDetour = 4

// raiseReturningNodes moves nodes that only lead back up, such as a fix that several tests share, from the
// bottom of a long column to the last node that leads to them. It sorts column in place.
func raiseReturningNodes(column []*vertex) []*vertex {
	place, lastParent := make(map[*vertex]int, len(column)), map[*vertex]int{}
	for i, v := range column {
		place[v] = i
		if v.stepsToEnd == 0 && i-lastParent[v] > maxDetour {
			place[v] = lastParent[v]
		}
		for _, k := range v.forward {
			lastParent[k.to] = max(lastParent[k.to], place[v])
		}
	}
	slices.SortStableFunc(column, func(a, b *vertex) int { return cmp.Compare(place[a], place[b]) })
	return column
}
