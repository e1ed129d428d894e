// Package examples holds the example loops and the presets, so that the program can offer them wherever it is installed.
package examples

import "embed"

// FS holds the loop files of this folder, the tour under tour/, and the presets' texts under presets/.
//
//go:embed *.loop.yaml tour presets
var FS embed.FS
