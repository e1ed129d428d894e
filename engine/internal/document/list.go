package document

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

const listForms = "give one JSON array, or only lines with an item on each"

// Items returns the elements of a JSON array, or else the lines that are not blank. The array may stand in a code fence, or
// among comments and sentences. A text that can be read in more than one way is an error.
func Items(text string) ([]string, error) {
	text = Normalize([]byte(text))
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) {
			return nil, fmt.Errorf("line %d is not UTF-8: %.60q; save the list as UTF-8", i+1, line)
		}
		if strings.Contains(line, "\x00") {
			return nil, fmt.Errorf("line %d %s, with an item on each line", i+1, holdsNUL)
		}
	}
	if items, ok := arrayItems(text); ok {
		return items, nil
	}
	if all := fences(text); len(all) > 0 {
		return fencedItems(text, all)
	}
	return unfencedItems(text)
}

// arrayItems returns the elements of a text that is a JSON array and nothing else.
func arrayItems(text string) ([]string, bool) {
	var elements []json.RawMessage
	if json.Unmarshal([]byte(strings.TrimSpace(text)), &elements) != nil || elements == nil {
		return nil, false
	}
	items := make([]string, len(elements))
	for i, element := range elements {
		items[i] = jsonText(element)
	}
	return items, true
}

// fencedItems returns the items of the one fence that holds an array, or of a fence that is the whole text.
func fencedItems(text string, all []fence) ([]string, error) {
	var items []string
	found := 0
	for _, f := range all {
		elements, ok := arrayItems(f.body)
		switch {
		case ok && found > 0:
			return nil, fmt.Errorf("the code fences on lines %d and %d each hold a JSON array; keep one", found, f.line)
		case ok:
			items, found = elements, f.line
		case found > 0 && f.holdsJSON():
			return nil, fmt.Errorf("the code fence on line %d holds a JSON array, but other JSON follows on line %d; keep one", found, f.line)
		}
	}
	switch f := all[0]; {
	case found > 0:
		return items, nil
	case !f.closed:
		return nil, fmt.Errorf("the code fence on line %d is not closed, so the list may be cut short; close it", f.line)
	case strings.TrimSpace(text[:f.start]+text[f.end:]) != "" || f.language == "json" && arrayStart(f.body) < 0:
		return nil, fmt.Errorf("line %d opens a code fence that holds no valid JSON array; %s", f.line, listForms)
	default:
		return unfencedItems(strings.Repeat("\n", f.line) + f.body) // The blank lines keep the line numbers in errors true.
	}
}

func unfencedItems(text string) ([]string, error) {
	if at := arrayStart(text); at >= 0 {
		return arrayAmongRemarks(text, at)
	}
	if err := checkNotAlmostJSON(text); err != nil {
		return nil, err
	}
	items := []string{}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(strings.Trim(line, " \t\u200B"+byteOrderMark))
		if strings.Contains(line, byteOrderMark) {
			return nil, fmt.Errorf("line %d has a byte order mark inside it, as if two files were joined: %.60q; end the first with a line break", i+1, line)
		}
		if line != "" {
			items = append(items, line)
		}
	}
	return items, nil
}
