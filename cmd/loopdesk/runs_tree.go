package main

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine"
)

// runRow is a row of the table of runs.
type runRow struct {
	listedRun
	depth int
}

// treeRows puts children under their parents, oldest first, and the trees that need a person before the others.
// Unless all is set, those of a run's children that ended well are folded into one row.
func treeRows(runs []listedRun, all bool) []runRow {
	listed, children := map[string]bool{}, map[string][]listedRun{}
	for _, run := range runs {
		listed[run.ID] = true
		children[run.Parent] = append(children[run.Parent], run)
	}
	var waiting, rest []runRow
	for _, run := range runs {
		if listed[run.Parent] {
			continue
		}
		if rows := rowsOf(run, 0, children, all); slices.ContainsFunc(rows, func(row runRow) bool { return row.NeedsPerson }) {
			waiting = append(waiting, rows...)
		} else {
			rest = append(rest, rows...)
		}
	}
	return append(waiting, rest...)
}

func rowsOf(run listedRun, depth int, children map[string][]listedRun, all bool) []runRow {
	rows, folded, count := []runRow{{run, depth}}, listedRun{Status: string(engine.StatusOK)}, 0
	own := children[run.ID]
	slices.SortStableFunc(own, func(a, b listedRun) int { return a.StartedAt.Compare(b.StartedAt) })
	for _, child := range own {
		if all || child.Status != folded.Status {
			rows = append(rows, rowsOf(child, depth+1, children, all)...)
			continue
		}
		count++
		folded.ID, folded.Loop = fmt.Sprintf("%d more (--all)", count), child.Loop
		folded.CostUSD, folded.CostUnknown = folded.CostUSD+child.CostUSD, folded.CostUnknown || child.CostUnknown
	}
	if count > 0 {
		rows = append(rows, runRow{folded, depth + 1})
	}
	return rows
}
