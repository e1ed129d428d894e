package dialog

import "github.com/sahilm/fuzzy"

// Pick shows a list of choices that the user can filter by typing.
func Pick(title string, choices []Choice) *Box {
	b := newBox(title, 76)
	b.fieldLabel = "›"
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.Name
	}
	b.setChoices(choices)
	b.field.SetPlaceholder("type to search").SetChangedFunc(func(text string) {
		found := choices
		if text != "" {
			found = nil
			for _, match := range fuzzy.Find(text, names) {
				found = append(found, choices[match.Index])
			}
		}
		b.setChoices(found)
	})
	return b
}
