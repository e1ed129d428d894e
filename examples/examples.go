// Package examples holds the example loops, so that the program can offer them wherever it is installed.
package examples

import "embed"

// FS holds the loop files of this folder, and the tour under tour/.
//
//go:embed *.loop.yaml tour
var FS embed.FS
