package dialog

import "github.com/sahilm/fuzzy"

// Pick shows a list of choices that the user can filter by typing.
func Pick(title string, choices []Choice) *Box {
	b, ready := Search(title, "type to search")
	ready(Filter(choices), "")
	return b
}

// Filter returns a function that finds choices by a fuzzy name. For no text, it gives them all.
func Filter(choices []Choice) func(text string) []Choice {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = choice.Name
	}
	return func(text string) (found []Choice) {
		if text == "" {
			return choices
		}
		for _, match := range fuzzy.Find(text, names) {
			found = append(found, choices[match.Index])
		}
		return found
	}
}
