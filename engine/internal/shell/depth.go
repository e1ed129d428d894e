package shell

import (
	"errors"
	"io"
	"runtime"
)

// deepest bounds the calls of the parser, and the levels of its tree.
const deepest = 10_000

var errTooDeep = errors.New("it is nested or chained too deeply")

// shallow feeds the parser, which has no limit of its own, until its calls go too deep.
// An overflow of the stack would end the program.
type shallow struct{ io.Reader }

func (s shallow) Read(p []byte) (int, error) {
	if _, _, _, tooDeep := runtime.Caller(deepest); tooDeep {
		return 0, errTooDeep
	}
	return s.Reader.Read(p)
}
