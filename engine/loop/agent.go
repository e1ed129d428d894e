package loop

// Agent says how to launch an agent CLI.
type Agent struct {
	Name string
	Bin  string
	// NewArgs and ResumeArgs may hold {{prompt}} and {{session_id}}. They are
	// nil where the file gives none.
	NewArgs    []*Template
	ResumeArgs []*Template
	Args       []string // added to either list
	Env        map[string]*Template
	SessionID  *Pattern // session_id_regex
	Stdin      bool     // the prompt goes by stdin, not as an argument
	External   bool     // nobody is launched: a person or an orchestrator writes the document
	Span       Span     // the declaration, or the first use of an undeclared built-in
}
