package machine

// Cause is why a run parked.
type Cause string

// The causes of a park.
const (
	ByEdge      Cause = "edge"
	ByCap       Cause = "cap"
	ByBudget    Cause = "budget"
	ByFreeze    Cause = "freeze"
	ByCheck     Cause = "check"
	ByWorkspace Cause = "workspace"
)

// Park says why a run is parked.
type Park struct {
	Cause  Cause    `json:"cause"`
	Edge   string   `json:"edge,omitempty"` // the edge that led to park, if one did
	Reason string   `json:"reason"`
	Fixes  []string `json:"fixes,omitempty"`
}
