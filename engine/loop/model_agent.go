package loop

import (
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/agentlist"
)

// Agent says how to launch an agent CLI.
type Agent struct {
	Name string
	Bin  string
	// NewArgs and ResumeArgs may hold {{prompt}} and {{session_id}}. They are
	// nil where the file gives none.
	NewArgs     []*Template
	ResumeArgs  []*Template
	Args        []string // added to either list
	Env         map[string]*Template
	SessionID   *Pattern // session_id_regex
	Model       string
	Permissions string // read, ask, edit or full; empty for edit
	Protocol    string // acp, or empty for the program's own
	Live        *bool  // its own setting or the default; nil where the loop leaves it to the driver
	CanAsk      *bool  // nil where the agent does not say
	PromptVia   string // arg or stdin; empty for the program's default
	Parser      string // output_parser; empty for the program's default
	UsageFormat string // usage_format; empty for the parser's default
	Setup       AgentSetup
	Fallback    []string   // the agents that take its calls during a long usage limit, in order
	RateLimit   *RateLimit // nil if limits are not looked for
	External    bool       // nobody is launched: a person or an orchestrator writes the document
	Span        Span       // the declaration, or the first use of an undeclared built-in
}

// RateLimit says how an agent's rate limits are recognised and waited out.
type RateLimit struct {
	Patterns      []LimitPattern // nil for the default patterns
	DefaultWait   time.Duration  // used if the message gives no reset time
	MaxRetries    int            // consecutive retries within one visit
	FallbackAfter time.Duration  // a longer wait hands the call to a fallback agent
}

// LimitPattern recognises one wording of a rate limit.
type LimitPattern struct {
	Name   string
	Regex  *Pattern
	Format string // of the reset time: clock_hhmm, clock_h12_ampm, duration_minutes, iso8601 or empty
	Groups []int  // the regex groups that hold the reset time; nil for 1, 2, 3 and so on
	Zone   string // of a clock time; empty for local time
}

// BuiltInAgents lists the agents that need no declaration.
func BuiltInAgents() []string { return builtinAgents() }

func builtinAgents() []string { return agentlist.Names() }
