package loop

// Pos is a place in a file's decoded text. Both numbers start at 1, and Col counts runes.
type Pos struct {
	Line int `json:"line"`
	Col  int `json:"col"`
}

// Span is the text from Start up to, not including, End.
type Span struct {
	File  string `json:"file"` // absolute
	Start Pos    `json:"start"`
	End   Pos    `json:"end"`
}

// Severity says whether a finding stops a loop from running.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one finding about a loop file.
type Diagnostic struct {
	Severity   Severity `json:"severity"`
	Code       string   `json:"code"`
	Span       Span     `json:"span"`
	Message    string   `json:"message"`    // what is wrong
	Suggestion string   `json:"suggestion"` // how to correct it
	Notes      []Note   `json:"notes,omitempty"`
	Fixes      []Fix    `json:"fixes,omitempty"`
	Path       []Step   `json:"path,omitempty"` // the steps by which a run reaches the problem
	Nodes      []string `json:"-"`              // for a finding about several nodes, all of them
}

// Step is a move along an edge.
type Step struct {
	From string `json:"from"`
	Edge string `json:"edge"` // its label
	To   string `json:"to"`   // empty if it parks the run
}

// Note points at another place that is involved in a finding.
type Note struct {
	Span    Span   `json:"span"`
	Message string `json:"message"`
}

// Fix is a correction that can be applied automatically.
type Fix struct {
	Title string `json:"title"`
	Edits []Edit `json:"edits"`
}

// Edit replaces the text of a span.
type Edit struct {
	Span Span   `json:"span"`
	Text string `json:"text"`
}
