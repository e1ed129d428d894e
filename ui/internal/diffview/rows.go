package diffview

import (
	"cmp"

	"github.com/aymanbagabas/go-udiff"

	"github.com/loopdesk/loopdesk/themes"
	"github.com/loopdesk/loopdesk/ui/internal/widget"
)

// Rows renders the difference between two texts of a file, for a pager. A pager has no backgrounds, so a changed line takes
// the color of its sign. Where only some words changed, only they do.
func Rows(file, before, after string, width int) []widget.Row {
	files, err := Parse(udiff.Unified("file", "file", before, after))
	if err != nil {
		return widget.Wrapped(themes.Error, err.Error(), width)
	}
	if len(files) == 0 {
		return nil
	}
	files[0].Path = file
	return fileRows(files[0], width)
}

// PatchRows renders a patch for a pager. One that cannot be parsed is shown as it is written, so that none of it is hidden.
func PatchRows(patch string, width int) (rows []widget.Row) {
	files, err := Parse(patch)
	if err != nil || len(files) == 0 {
		return widget.Wrapped(themes.Text, patch, width)
	}
	for _, f := range files {
		rows = append(append(rows, widget.Section(f.Path, width)), fileRows(f, width)...)
	}
	return rows
}

func fileRows(f *File, width int) (rows []widget.Row) {
	v := NewView(f, Options{})
	// A pager needs no room for the cursor's mark or the scroll bar.
	v.folded, v.area.W = false, width+2
	v.rebuild()
	for index, it := range v.items {
		byWords := it.kind == lineItem && v.lines[it.left].partner != 0 &&
			len(changedWords(v.lines, it.left))+len(changedWords(v.lines, it.left+v.lines[it.left].partner)) > 0
		for _, r := range v.rows(index) {
			c := r[0]
			flat := widget.Styled(themes.Gutter, c.numbers).Add(cmp.Or(c.sign.Role, themes.Text), widget.Pad(c.sign.Text, 2))
			for _, s := range c.text {
				switch {
				case c.background == "":
				case byWords && s.background == "":
					s.role = themes.Text
				default:
					s.role = c.sign.Role
				}
				flat = flat.Add(s.role, s.text)
			}
			rows = append(rows, flat)
		}
	}
	return rows
}
