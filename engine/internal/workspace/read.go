package workspace

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
)

// maxRead bounds a patch or a file that is read into memory.
const maxRead = 64 << 20

// Patch returns the whole patch from one tree to another, with renames found.
func (r Repo) Patch(ctx context.Context, from, to string) (string, error) {
	return r.read(ctx, "diff-tree", "-r", "--find-renames", "--patch", "--src-prefix=a/", "--dst-prefix=b/", from, to)
}

// FileAt returns a file as a tree has it. Its error is fs.ErrNotExist if the tree has no such file.
func (r Repo) FileAt(ctx context.Context, tree, path string) (string, error) {
	if !filepath.IsLocal(path) {
		return "", fs.ErrNotExist
	}
	entry, err := r.git(ctx, []string{"GIT_LITERAL_PATHSPECS=1"}, "ls-tree", tree, "--", filepath.Clean(path))
	fields := strings.Fields(entry)
	if err != nil || len(fields) < 3 || fields[1] != "blob" {
		return "", cmp.Or(err, fs.ErrNotExist)
	}
	return r.read(ctx, "cat-file", "blob", fields[2])
}

// read returns all that a command prints, or an error if that is more than maxRead.
func (r Repo) read(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	out := &boundedText{onFull: func() { cancel(fmt.Errorf("it is larger than 64 MiB; read it with: git %s", strings.Join(args, " "))) }}
	_, err := r.run(ctx, invocation{args: args, stdout: out})
	if err := cmp.Or(context.Cause(ctx), err); err != nil {
		return "", err
	}
	return out.text.String(), nil
}

// boundedText keeps what is written to it, and calls onFull in place of growing past maxRead.
type boundedText struct {
	text   strings.Builder
	onFull func()
}

func (b *boundedText) Write(p []byte) (int, error) {
	if b.text.Len()+len(p) > maxRead {
		b.onFull()
		return len(p), nil
	}
	return b.text.Write(p)
}
