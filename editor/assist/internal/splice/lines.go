package splice

import "strings"

func (f *File) lineStart(at int) int { return strings.LastIndexByte(f.Text[:at], '\n') + 1 }

func (f *File) lineEnd(at int) int {
	line, _, _ := strings.Cut(f.Text[at:], "\n")
	return at + len(line)
}

func (f *File) line(at int) string { return f.Text[f.lineStart(at):f.lineEnd(at)] }

// indent returns the white space at the start of an offset's line.
func (f *File) indent(at int) string {
	line := f.line(at)
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// margin returns the white space that reaches as far as an offset, which may be after a dash.
func (f *File) margin(at int) string {
	if f.startsLine(at) {
		return f.indent(at)
	}
	return strings.Repeat(" ", at-f.lineStart(at))
}

func (f *File) startsLine(at int) bool { return isBlank(f.Text[f.lineStart(at):at]) }

// endsLine reports whether at most a comment follows an offset on its line.
func (f *File) endsLine(at int) bool {
	rest := f.Text[at:f.lineEnd(at)]
	return isBlank(rest) || isComment(rest)
}

func isBlank(text string) bool   { return strings.Trim(text, " \t\n") == "" }
func isComment(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " \t"), "#") }

func (f *File) skipSpaces(at int) int {
	return len(f.Text) - len(strings.TrimLeft(f.Text[at:], " \t"))
}

func (f *File) skipSpacesBack(at int) int { return len(strings.TrimRight(f.Text[:at], " \t")) }

// commaAfter returns the offset of the comma that is the next thing after an offset, or -1.
func (f *File) commaAfter(at int) int {
	for at < len(f.Text) && f.endsLine(at) {
		at = min(f.lineEnd(at)+1, len(f.Text))
	}
	at = f.skipSpaces(at)
	if !strings.HasPrefix(f.Text[at:], ",") {
		return -1
	}
	return at
}

// commentsAbove returns the start of the comment lines that stand directly above the member at an offset, and are
// indented like it. A ruled line, such as "# --- Checks ---", heads a whole section, so it is not among them.
func (f *File) commentsAbove(at int) int {
	start := f.lineStart(at)
	for start > 0 {
		line := f.line(start - 1)
		ruled := strings.Contains(line, "---") || strings.Contains(line, "===") || strings.Contains(line, "──") || strings.Contains(line, "###")
		if !isComment(line) || ruled || f.indent(start-1) != f.indent(at) {
			break
		}
		start = f.lineStart(start - 1)
	}
	return start
}

// commentsBelow returns the end of the last line of the member between two offsets, or of the comment lines after it
// that are indented deeper than the member.
func (f *File) commentsBelow(start, end int) int {
	end = f.lineEnd(end)
	for at := end + 1; at < len(f.Text); at = f.lineEnd(at) + 1 {
		if isComment(f.line(at)) && len(f.indent(at)) > len(f.margin(start)) {
			end = f.lineEnd(at)
		} else if !isBlank(f.line(at)) {
			break
		}
	}
	return end
}

// blankAbove reports whether a blank line comes before the line that begins at an offset.
func (f *File) blankAbove(start int) bool { return start > 0 && isBlank(f.line(start-1)) }

// Lines returns the range of the lines of the entry at a path, with the comments above it and those indented below
// it. It fails the edit if the entry shares its lines with another.
func (f *File) Lines(path Path) (start, end int) {
	in := f.Get(path.Parent())
	i := indexOf(in, path.last())
	if i < 0 || in.Flow || !f.startsLine(in.Members[i].Start) {
		f.Fail("%s is not written on lines of its own: write it so, without braces around its section", path)
		return 0, 0
	}
	m := in.Members[i]
	return f.commentsAbove(m.Start), f.commentsBelow(m.Start, m.End)
}
