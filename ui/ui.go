// Package ui is the terminal IDE: write a loop, run it, and answer its runs.
package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gdamore/tcell/v2"

	"github.com/loopdesk/loopdesk/engine"
	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
	"github.com/loopdesk/loopdesk/ui/internal/screen"
	"github.com/loopdesk/loopdesk/ui/internal/workbench"
)

// Options say what the IDE opens. The zero value opens the current directory.
type Options struct {
	Path    string // a loop file, or a folder to look for loops in
	WorkDir string // where nodes run: Path if that is a folder, or else the current directory
	RunsDir string // engine.DefaultRunsDir below WorkDir by default
	Run     string // a run to open: its id, its folder or its run.json
	Theme   string // a built-in theme or one of the user's; by default the one that they chose last

	// AutoResult submits an external agent's document once it is accepted and has been still for a second.
	AutoResult bool

	// Detach, if set, has another process drive the run in that folder. Quitting then offers to let runs go on in the background.
	Detach func(runDir string) error

	// Screen, if set, is used in place of the terminal. Run calls its Init and its Fini.
	Screen tcell.Screen
}

// Run shows the IDE until the user quits or ctx ends. The runs that it
// drives are left resumable, and unsaved text is kept for the next time that its file is opened.
func Run(ctx context.Context, opts Options) error {
	// Each key compiles the loop, which on a small heap would mean a collection for each.
	// These bytes space collections out, and are never touched, so never resident.
	defer runtime.KeepAlive(make([]byte, 16<<20))
	looks, err := workbench.NewThemeSwitcher(themes.UserFolder(), opts.Theme)
	if err != nil {
		return err
	}
	start, err := locate(opts)
	if err != nil {
		return err
	}
	if opts.Screen == nil {
		opts.Screen, err = screen.OpenTerminal()
		if err != nil {
			return fmt.Errorf("the IDE needs a terminal (%w): without one, use loopdesk run FILE", err)
		}
	}
	d := &desk{pump: screen.New(ctx, opts.Screen), looks: looks, detach: opts.Detach, name: filepath.Base(start.dir)}
	d.sizes = workbench.LoadSizes(d.pump, func(text string) { d.Say(themes.Warning, text) })
	w := d.add(start)
	d.show(w)
	w.runs.dialogs.AutoResult = opts.AutoResult
	err = w.open(start)
	if err == nil {
		looks.Follow(d.pump, func() *workbench.Window { return d.Window })
		err = d.pump.Run(d)
	}
	return errors.Join(err, d.close())
}

// place is Options with its defaults filled in and its paths made absolute.
type place struct {
	dir     string // where loops are looked for
	file    string // empty if none was named
	folders runs.Folders
	run     *engine.Run
	snap    engine.Snapshot
}

func locate(opts Options) (p place, err error) {
	p.dir, err = os.Getwd()
	if err != nil {
		return p, err
	}
	here := p.dir
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return filepath.Clean(path)
		}
		return filepath.Join(here, path)
	}
	path := absolute(opts.Path)
	info, err := os.Stat(path)
	if err != nil {
		return p, fmt.Errorf("cannot open %s: %w. Name a loop file or a folder", opts.Path, errors.Unwrap(err))
	}
	if info.IsDir() {
		p.dir = path
	} else {
		p.file = path
	}
	p.folders.Work = absolute(cmp.Or(opts.WorkDir, p.dir))
	p.folders.Runs = absolute(cmp.Or(opts.RunsDir, filepath.Join(p.folders.Work, engine.DefaultRunsDir)))
	if opts.WorkDir != "" && p.file != "" {
		p.dir = p.folders.Work
	}
	if opts.Run != "" {
		p.run, err = engine.Open(opts.Run, p.folders.Runs)
		if err == nil {
			p.snap, err = p.run.Snapshot()
		}
	}
	return p, err
}
