package protocol

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loopdesk/loopdesk/engine"
)

// How much of a refusal is printed, in characters and lines.
const (
	longestRefusal = 20_000
	excerptLines   = 40
	excerptWidth   = 400
)

func refuse(reasons ...string) error { return &engine.Refusal{Reasons: reasons} }

// IsUsage reports whether an error is about the arguments of a call rather than about the run.
func IsUsage(err error) bool {
	return errors.As(err, new(UsageError)) || errors.As(err, new(*engine.OptionError))
}

// On makes a call on the run that ref names. A refusal comes back grouped by file and section.
// A long one is cut, and goes whole to a file in the run's out folder that is named after the call.
func On[R Reply](name, ref, runsDir string, call func(*engine.Run) (R, error)) (R, error) {
	r, err := engine.Open(ref, runsDir)
	if err != nil {
		var none R
		return none, err
	}
	reply, err := call(r)
	if err != nil && IterwardShapes(r) {
		return reply, shortened(r, name, listed(err))
	}
	err = grouped(err)
	if err == nil || utf8.RuneCountInString(err.Error()) <= longestRefusal {
		return reply, err
	}
	file, failure := spill(r.Dir(), name, err.Error()+"\n")
	if failure != nil {
		return reply, err
	}
	lines := strings.Split(err.Error(), "\n")
	var excerpt []string
	for _, line := range lines[:min(len(lines), excerptLines)] {
		excerpt = append(excerpt, fmt.Sprintf("%.*s", excerptWidth, line))
	}
	return reply, refuse(append(excerpt, "the whole refusal is in "+r.Path(file))...)
}

// grouped groups the lines of a refusal, if any of them names a file and a section.
func grouped(err error) error {
	refusal, ok := errors.AsType[*engine.Refusal](err)
	if !ok || !slices.ContainsFunc(refusal.Reasons, func(line string) bool { return strings.Contains(line, " § ") }) {
		return err
	}
	preface := strings.TrimSuffix(err.Error(), refusal.Error())
	return fmt.Errorf("%s%w", preface, refuse(engine.Grouped(refusal.Reasons)...))
}

// spill writes text to the first free out/NAME.N.txt of a run folder.
func spill(dir, name, text string) (string, error) {
	if err := os.MkdirAll(filepath.Join(dir, "out"), 0o700); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		file := fmt.Sprintf("out/%s.%d.txt", name, n)
		f, err := os.OpenFile(filepath.Join(dir, file), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			continue
		} else if err != nil {
			return "", err
		}
		_, err = f.WriteString(text)
		return file, errors.Join(err, f.Close())
	}
}
