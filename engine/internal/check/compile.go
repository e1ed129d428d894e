package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/evanw/esbuild/pkg/api"
)

// compile returns a JavaScript or TypeScript file as an ES module that Node 20 can load.
func compile(path string) (string, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	loader := api.LoaderTS
	if filepath.Ext(path) == ".js" {
		loader = api.LoaderJS
	}
	compiled := api.Transform(string(text), api.TransformOptions{
		Loader: loader, Sourcefile: path, Sourcemap: api.SourceMapInline, Format: api.FormatESModule,
		Engines: []api.Engine{{Name: api.EngineNode, Version: "20.6"}}, Supported: map[string]bool{"import-attributes": true},
	})
	if len(compiled.Errors) > 0 {
		return "", fmt.Errorf("%s: %s", path, compiled.Errors[0].Text)
	}
	return string(compiled.Code), nil
}

// serveCompiles compiles the files that a hook imports while it runs, until stop is called. It works through three files in dir.
// The runner writes a path to the pipe "ask", waits for a byte on the pipe "done", and then reads the file "compiled".
func serveCompiles(dir string) (stop func(), err error) {
	ask, err := openPipe(filepath.Join(dir, "ask"))
	if err != nil {
		return nil, err
	}
	done, err := openPipe(filepath.Join(dir, "done"))
	if err != nil {
		return nil, errors.Join(err, ask.Close())
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for paths := json.NewDecoder(ask); ; {
			var path string
			if paths.Decode(&path) != nil || path == "" {
				return
			}
			// If a write fails, the hook's import fails or runs out of time, and the move is refused.
			_ = writeCompiled(path, filepath.Join(dir, "compiled"))
			_, _ = done.WriteString("\n")
		}
	}()
	return func() {
		_, _ = ask.WriteString(`""` + "\n") // On macOS, closing a pipe does not end a read of it.
		<-ended
		_, _ = ask.Close(), done.Close()
	}, nil
}

// openPipe makes a named pipe and opens both of its ends, so that neither side waits for the other to open it.
func openPipe(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, fmt.Errorf("the pipe %s cannot be made: %w", path, err)
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}

func writeCompiled(path, to string) error {
	var result struct {
		Source  string `json:"source"`
		Failure string `json:"failure"`
	}
	source, err := compile(path)
	result.Source = source
	if err != nil {
		result.Failure = err.Error()
	}
	data, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o600)
}
