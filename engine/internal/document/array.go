package document

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// arrayStart returns the offset of the first [ that looks like the start of a JSON array, or -1.
// Lines such as "[ ] …", "[1] …", "[docs] …" and `Set hosts to ["a"]` are ordinary items.
func arrayStart(text string) int {
	const (
		beginsLine    = `(?:^|\*/)[ \t]*\[\s*["{'“]`
		endsLine      = `\[[ \t]*\n\s*["{]`
		onlyNumbers   = `^[ \t]*\[(?:[-\d,.\[\]][-\d,.\[\] ]*)?[ \t]*$`
		nestedInArray = `^[ \t]*\[\[ *["{]`
	)
	match := regexp.MustCompile(`(?m)` + beginsLine + `|` + endsLine + `|` + onlyNumbers + `|` + nestedInArray).FindStringIndex(text)
	if match == nil {
		return -1
	}
	return match[0] + strings.IndexByte(text[match[0]:], '[')
}

// arrayAmongRemarks returns the elements of the array that begins at an offset. Any other text must be remarks, because a line
// that might be an item must not be dropped.
func arrayAmongRemarks(text string, at int) ([]string, error) {
	var array json.RawMessage
	if err := json.NewDecoder(strings.NewReader(text[at:])).Decode(&array); err != nil {
		return nil, fmt.Errorf("line %d begins like a JSON array, but is not valid JSON: %w", lineAt(text, at), err)
	}
	after := text[at+len(array):]
	restOfLine, _, _ := strings.Cut(after, "\n")
	if !onlyRemarks(text[:at]) || !onlyRemarks(after) || !regexp.MustCompile(`^\s*(?:$|\.$|//|/\*|#)`).MatchString(restOfLine) {
		return nil, fmt.Errorf("line %d begins a JSON array, but other text stands beside it; %s", lineAt(text, at), listForms)
	}
	items, _ := arrayItems(string(array))
	return items, nil
}

// checkNotAlmostJSON returns an error for a text that was more likely meant as JSON than as lines.
func checkNotAlmostJSON(text string) error {
	whole := strings.TrimSpace(text)
	if whole == "null" {
		return errors.New("the list is the JSON value null; give [] for an empty list")
	}
	if regexp.MustCompile(`^\[[^\[\]]*,[^\[\]]*\]$`).MatchString(whole) {
		return errors.New("the list begins like a JSON array, but is not valid JSON; put each item in double quotes")
	}
	match := regexp.MustCompile(`(?m)^(.*?[ :=])\[ *["{].*\][.;]?[ \t]*$`).FindStringSubmatchIndex(text)
	if match == nil {
		return nil
	}
	others := text[:match[0]] + text[match[1]:]
	if introduced := strings.HasSuffix(strings.TrimSpace(text[match[2]:match[3]]), ":"); strings.TrimSpace(others) == "" || introduced && onlyRemarks(others) {
		return fmt.Errorf("line %d may be one item, or words and then a JSON array; give the array alone, or that item as a string in an array", lineAt(text, match[0]))
	}
	return nil
}

// onlyRemarks reports whether a text holds nothing but comments, headings and lines that end as a sentence does.
func onlyRemarks(text string) bool {
	remark := regexp.MustCompile(`(?m)/\*(?s:.*?)\*/|<!--(?s:.*?)-->|^[ \t]*(?://|#).*|^.*[.:!?][*_ \t]*$`)
	return strings.TrimSpace(remark.ReplaceAllString(text, "")) == ""
}

func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
