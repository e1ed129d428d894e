package shell

import (
	"errors"
	"runtime"
	"strings"
)

// maxDepth limits the parser's call stack and the depth of its syntax tree.
const maxDepth = 10_000

// shortCode is a length in bytes that cannot nest deeply, so it is spared the slow walk of the stack.
const shortCode = 512

var errTooDeep = errors.New("it is nested or chained too deeply")

// depthLimitedReader fails once the parser that reads from it has recursed too deeply.
// The parser has no limit of its own, and a stack overflow would crash the program.
type depthLimitedReader struct{ *strings.Reader }

func (s depthLimitedReader) Read(p []byte) (int, error) {
	if s.Size() <= shortCode {
		return s.Reader.Read(p)
	}
	if _, _, _, tooDeep := runtime.Caller(maxDepth); tooDeep {
		return 0, errTooDeep
	}
	return s.Reader.Read(p)
}
