package machine

// Comment is what a person wrote about one place in the work that a gate showed.
type Comment struct {
	// Path is a file of the repository, from its top, or the file of one of the run's documents.
	Path     string `json:"path"`
	Document bool   `json:"document,omitempty"` // Document is true if Path is in the run's folder.
	Line     int    `json:"line,omitempty"`     // Line counts from 1. It is zero for a comment on the whole file.
	EndLine  int    `json:"endLine,omitempty"`  // EndLine is the last line of a range, or zero for one line.
	// Removed is true if the lines are those of the baseline, which the work has taken out.
	Removed bool   `json:"removed,omitempty"`
	Text    string `json:"text"`
	Quote   string `json:"quote,omitempty"` // Quote is the text of the lines. The engine fills it in.
}
