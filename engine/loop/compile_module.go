package loop

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/internal/tree"
	"github.com/loopdesk/loopdesk/engine/loop/internal/esm"
)

// checkExport checks that a hook's module has the named export. An error in the module itself is reported only
// at the first hook that uses it.
func (c *compiler) checkExport(v *tree.Value, written string, check *Check) {
	m, seen := c.modules[check.Module]
	if !seen {
		m = c.module(check.Module, c.wordIn(written, v.Inner, v.Range))
		c.modules[check.Module] = m
	}
	if m == nil || m.Open || slices.Contains(m.Exports, check.Export) {
		return
	}
	suggestion := "export a function of that name"
	if len(m.Exports) > 0 {
		suggestion += ", or use " + joinWithOr(m.Exports)
	}
	after := tree.Range{Start: v.Inner.Start + len([]rune(written)), End: v.Inner.End}
	c.reportUnknown(codeUnknownExport, c.wordIn(check.Export, after, v.Range), fmt.Sprintf("%s has no export %q", written, check.Export), m.Exports, suggestion)
}

// module reads a module and its local imports into the loop's sources. It is nil if they have errors.
func (c *compiler) module(path string, name word) *esm.Module {
	if _, err := c.readModule(path); err != nil {
		c.fail(codeUnreadable, name.span, fmt.Sprintf("cannot read the module %q: %s", name.text, errorText(err)),
			"create it, or correct the path, which starts from the loop file's folder")
		return nil
	}
	m, faults := esm.Scan(path, c.readModule)
	for _, f := range faults {
		at := Span{File: f.File, Start: Pos{f.Line, f.Col}, End: Pos{f.Line, f.EndCol}}
		c.fail(codeBadModule, name.span, fmt.Sprintf("%s cannot be loaded: %s", name.text, f.Message), "correct the module").note(at, "here in the module")
	}
	return m
}

func (c *compiler) readModule(path string) ([]byte, error) {
	data, err := c.readWhole(path)
	if i, listed := slices.BinarySearch(c.loop.Modules, path); err == nil && !listed {
		c.loop.Modules = slices.Insert(c.loop.Modules, i, path)
	}
	return data, err
}
