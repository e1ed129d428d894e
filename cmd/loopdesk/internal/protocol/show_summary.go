package protocol

import (
	"encoding/json"
	"errors"
	"maps"

	"github.com/loopdesk/loopdesk/engine"
)

// summary is the reply of show in Iterward's shape, which tells less of each gate, question, freeze and dispatch.
type summary struct {
	Status      string                 `json:"status"`
	BlockedFrom *string                `json:"blockedFrom"`
	Inputs      json.RawMessage        `json:"inputs"`
	Gates       map[string]gateSummary `json:"gates"` // only those with a decision in force
	Questions   []questionSummary      `json:"questions"`
	Freezes     map[string]string      `json:"freezes"` // the gate or question that froze each file
	Warnings    json.RawMessage        `json:"warnings"`
	Opens       int                    `json:"opens"`
	Dispatches  int                    `json:"dispatches"`
	Open        *dispatchSummary       `json:"open"`
	ExitStatus  *engine.Status         `json:"exitStatus,omitempty"`
}

type gateSummary struct {
	Decision string  `json:"decision"`
	Note     *string `json:"note"`
	At       string  `json:"at"`
}

type questionSummary struct {
	ID     string `json:"id"`
	Status string `json:"status"`
	Chosen string `json:"chosen,omitempty"`
}

type dispatchSummary struct {
	ID       int    `json:"id"`
	Agent    string `json:"agent"`
	Document string `json:"document"`
}

func summarize(shown Shown) (summary, error) {
	short := summary{
		Status: shown.Status, BlockedFrom: shown.BlockedFrom, Inputs: shown.Inputs, Freezes: map[string]string{},
		Warnings: shown.Warnings, Opens: shown.Opens, Dispatches: shown.Dispatches, ExitStatus: shown.ExitStatus,
	}
	var freezes map[string]struct {
		By string `json:"by"`
	}
	err := errors.Join(
		json.Unmarshal(shown.Gates, &short.Gates),
		json.Unmarshal(shown.Questions, &short.Questions),
		json.Unmarshal(shown.Freezes, &freezes),
	)
	maps.DeleteFunc(short.Gates, func(_ string, g gateSummary) bool { return g.Decision == "" })
	for file, freeze := range freezes {
		short.Freezes[file] = freeze.By
	}
	if d := shown.Open; d != nil {
		short.Open = &dispatchSummary{ID: d.ID, Agent: d.Agent, Document: d.Document}
	}
	return short, err
}
