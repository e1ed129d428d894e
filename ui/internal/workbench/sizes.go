package workbench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/loopdesk/loopdesk/ui/internal/screen"
)

const maxSizesBytes = 4 << 10

// shares are the fractions of the window that lie to the left of one border and above the other.
type shares struct {
	Left  float64 `json:"left"`
	Upper float64 `json:"upper"`
}

func (s shares) valid() bool { return s.Left > 0 && s.Left < 1 && s.Upper > 0 && s.Upper < 1 }

// sizesFile is the content of layout.json.
type sizesFile struct {
	Writing  shares `json:"writing"`
	Watching shares `json:"watching"`
}

func defaultSizes() sizesFile {
	return sizesFile{Writing: shares{Left: 0.56, Upper: 0.68}, Watching: shares{Left: 0.38, Upper: 0.6}}
}

// Sizes holds the places of the borders in each layout. All windows share it.
type Sizes struct {
	now, saved sizesFile
	pump       *screen.Pump // nil if the sizes are not kept on disk
	warn       func(string)
	warned     bool

	writing sync.Mutex                // held while the file is written
	toWrite atomic.Pointer[sizesFile] // the latest sizes, so that a slow write cannot bring back earlier ones
}

// LoadSizes reads the sizes from the user's config folder, and keeps later changes there. A file that is missing or
// damaged gives the default sizes. If it cannot be written, warn is called once.
func LoadSizes(pump *screen.Pump, warn func(string)) *Sizes {
	sizes := readSizes()
	return &Sizes{now: sizes, saved: sizes, pump: pump, warn: warn}
}

// UseSizes makes the window take its sizes from s.
func (w *Window) UseSizes(s *Sizes) { w.layout.sizes = s }

func (s *Sizes) of(layout Layout) *shares {
	if layout == Watching {
		return &s.now.Watching
	}
	return &s.now.Writing
}

func (s *Sizes) reset() {
	s.now = defaultSizes()
	s.save()
}

func (s *Sizes) save() {
	if s.pump == nil || s.now == s.saved {
		return
	}
	latest := s.now
	s.saved = latest
	s.toWrite.Store(&latest)
	s.pump.Go(func(context.Context) {
		s.writing.Lock()
		defer s.writing.Unlock()
		if err := writeSizes(*s.toWrite.Load()); err != nil {
			s.pump.Post(func() { s.warnOnce(err) })
		}
	})
}

func (s *Sizes) warnOnce(err error) {
	if !s.warned {
		s.warned = true
		s.warn("The sizes of the panes will not be remembered: " + err.Error())
	}
}

// sizesPath returns the path of the file. It refuses one that is not regular, since opening a pipe would hang.
func sizesPath() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(config, "loopdesk", "layout.json")
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSizesBytes) {
		return "", fmt.Errorf("%s is not a small, regular file; remove it", path)
	}
	return path, nil
}

func readSizes() sizesFile {
	path, err := sizesPath()
	if err != nil {
		return defaultSizes()
	}
	sizes := defaultSizes()
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &sizes) != nil || !sizes.Writing.valid() || !sizes.Watching.valid() {
		return defaultSizes()
	}
	return sizes
}

func writeSizes(sizes sizesFile) error {
	path, pathErr := sizesPath()
	data, err := json.Marshal(sizes)
	if err := errors.Join(pathErr, err); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, append(data, '\n'), 0o644)
}
