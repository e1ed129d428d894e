package document

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

const maxSize = 64 << 20

// Status is the built-in guard. It returns the status from the document's frontmatter, or from the top level
// of a JSON or YAML file. If the document is not acceptable, it returns every problem as "FILE § SECTION: TEXT".
// JSON and YAML have no headings, so in those formats a required heading must be a key.
func Status(path string, requires, headings []string) (status string, problems []string) {
	report := func(section, text string) {
		problems = append(problems, filepath.Base(path)+sectionMark+section+": "+text)
	}
	text, err := readDocument(path)
	if err != nil {
		report("file", err.Error())
		return "", problems
	}
	section, fields := "top level", []field(nil)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".json":
		fields, err = jsonFields(text)
		if err != nil {
			err = fmt.Errorf(`%w; write one JSON object, such as {"status": "…"}`, err)
		}
		requires, headings = slices.Concat(requires, headings), nil
	case ".yaml", ".yml":
		fields, err = yamlFields(text)
		if err != nil {
			err = fmt.Errorf(`%w; write valid YAML with a line "status: …"`, err)
		}
		requires, headings = slices.Concat(requires, headings), nil
	default:
		doc := splitMarkdown(text)
		section, fields, text = "frontmatter", frontmatterFields(doc.frontmatter), doc.body
		if doc.open == "" {
			err = errors.New(`missing or not closed; begin the file with the three lines "---", "status: …" and "---"`)
		}
	}
	if err != nil {
		report(section, err.Error())
		if section != "frontmatter" {
			if strings.HasPrefix(strings.TrimSpace(text), "```") {
				report(section, "the text is inside a Markdown code fence; remove the lines that begin with ```")
			}
			return "", problems // The file did not parse, so nothing is known about its keys.
		}
	} else {
		status, err = statusOf(fields)
		if err != nil {
			report(section, err.Error())
		}
	}
	for _, key := range requires {
		if key != "status" && !slices.ContainsFunc(fields, func(f field) bool { return f.hasValueFor(key) }) {
			report(section, fmt.Sprintf("%q is missing or empty; add it with a value", key))
		}
	}
	for _, heading := range missingHeadings(text, headings) {
		report("headings", fmt.Sprintf("%q is missing; add a section that begins with the line %q", heading, "## "+heading))
	}
	if len(problems) > 0 {
		return "", problems
	}
	return status, nil
}

func readDocument(path string) (string, error) {
	// Check the file before opening it, because opening a named pipe would block forever.
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("not found; write the document to %s", path)
	case err != nil:
		return "", fmt.Errorf("%w; make the file readable", err)
	case !info.Mode().IsRegular():
		return "", errors.New("not a regular file; remove it and write the document in its place")
	case info.Size() > maxSize:
		return "", fmt.Errorf("larger than the limit of %d MiB; shorten it", maxSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", fmt.Errorf("%w; make the file readable", err)
	}
	text := Normalize(data)
	if undecoded(text) {
		return "", errors.New(holdsNUL)
	}
	return text, nil
}

func (f field) hasValueFor(key string) bool {
	return strings.EqualFold(norm.NFC.String(f.key), norm.NFC.String(key)) && (f.nested || strings.TrimSpace(f.value) != "")
}

func statusOf(fields []field) (string, error) {
	status := ""
	for _, f := range fields {
		if !f.hasValueFor("status") {
			continue
		}
		value := strings.TrimSpace(f.value)
		if f.nested || strings.Contains(value, "\n") {
			return "", errors.New(`"status" is not a single value; give it one word`)
		}
		if status != "" && !strings.EqualFold(status, value) {
			return "", fmt.Errorf(`"status" is given twice, as %.40q and %.40q; keep one`, status, value)
		}
		status = value
	}
	if status == "" {
		return "", errors.New(`"status" is missing or empty; add it with the outcome of your work`)
	}
	return status, nil
}

// missingHeadings returns the wanted headings that the body lacks. A heading of any level and letter case counts.
func missingHeadings(body string, wanted []string) []string {
	var missing []string
	for _, heading := range wanted {
		missing = append(missing, strings.TrimSpace(strings.TrimLeft(heading, "#")))
	}
	var code fenceTracker
	previous := ""
	for line := range strings.Lines(body) {
		if len(missing) == 0 {
			break
		}
		if code.isCodeLine(line) || strings.HasPrefix(line, "    ") || line[0] == '\t' {
			line = ""
		}
		line = strings.TrimSpace(line)
		if heading := headingText(headingAt(line, previous)); heading != "" {
			missing = slices.DeleteFunc(missing, func(m string) bool { return strings.EqualFold(headingText(m), heading) })
		}
		previous = line
	}
	return missing
}

// headingAt returns the text of line if it is a # heading, or previous if line underlines it, or else "".
func headingAt(line, previous string) string {
	if rest := strings.TrimLeft(line, "#"); rest != line && rest != "" && (rest[0] == ' ' || rest[0] == '\t') {
		if open := strings.TrimRight(rest, "#"); strings.HasSuffix(open, " ") {
			return open
		}
		return rest
	}
	if line != "" && (strings.Trim(line, "=") == "" || strings.Trim(line, "-") == "") {
		return previous
	}
	return ""
}

func headingText(heading string) string {
	return norm.NFC.String(strings.Join(strings.Fields(strings.Trim(heading, " \t*_`:")), " "))
}
