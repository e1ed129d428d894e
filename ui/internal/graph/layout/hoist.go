package layout

import (
	"cmp"
	"slices"
)

// maxDetour is how many nodes of the column a way that only turns back may stand below the last one that leads to it.
const maxDetour = 4

// hoist moves such ways, like a fix that several tests share, up from the foot of a long column. It sorts in place.
func hoist(column []*vertex) []*vertex {
	place, lastParent := make(map[*vertex]int, len(column)), map[*vertex]int{}
	for i, v := range column {
		place[v] = i
		if v.toEnd == 0 && i-lastParent[v] > maxDetour {
			place[v] = lastParent[v]
		}
		for _, k := range v.forward {
			lastParent[k.to] = max(lastParent[k.to], place[v])
		}
	}
	slices.SortStableFunc(column, func(a, b *vertex) int { return cmp.Compare(place[a], place[b]) })
	return column
}
