// Package examples holds the example loops, the presets and the authoring skill, so that the program can offer them wherever it is installed.
package examples

import (
	"embed"
	"io/fs"
)

// FS holds the loop files of this folder, the tour under tour/, the default loop under default/, and the presets' texts under presets/.
//
//go:embed *.loop.yaml tour default presets
var FS embed.FS

//go:embed skill/SKILL.md
var skill string

// DefaultLoop returns the files that init writes: default.loop.json, its hooks and its agents' briefs.
func DefaultLoop() fs.FS {
	files, _ := fs.Sub(FS, "default") // Only a malformed name fails.
	return files
}

// Skill returns the text that teaches an agent to write a loop with its user.
func Skill() string { return skill }
