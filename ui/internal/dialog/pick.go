package dialog

import "github.com/sahilm/fuzzy"

// Pick offers a list that typing narrows.
func Pick(title string, choices []Choice) *Box {
	b := newBox(title, 76)
	b.label = "›"
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.Name
	}
	b.offer(choices)
	b.field.SetPlaceholder("type to search").SetChangedFunc(func(text string) {
		found := choices
		if text != "" {
			found = nil
			for _, match := range fuzzy.Find(text, names) {
				found = append(found, choices[match.Index])
			}
		}
		b.offer(found)
	})
	return b
}
