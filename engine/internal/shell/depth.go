package shell

import (
	"errors"
	"io"
	"runtime"
)

// maxDepth limits the parser's call stack and the depth of its syntax tree.
const maxDepth = 10_000

var errTooDeep = errors.New("it is nested or chained too deeply")

// depthLimitedReader fails once the parser that reads from it has recursed too deeply.
// The parser has no limit of its own, and a stack overflow would crash the program.
type depthLimitedReader struct{ io.Reader }

func (s depthLimitedReader) Read(p []byte) (int, error) {
	if _, _, _, tooDeep := runtime.Caller(maxDepth); tooDeep {
		return 0, errTooDeep
	}
	return s.Reader.Read(p)
}
