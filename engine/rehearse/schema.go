package rehearse

import (
	"fmt"
	"slices"

	"github.com/loopdesk/loopdesk/engine/loop"
	"github.com/loopdesk/loopdesk/engine/rehearse/internal/sample"
)

// missesSchema is the choice of an answer that no schema allows.
func missesSchema() Choice {
	return Choice{Label: "answer misses the schema", Result: Result{Stdout: "An answer with no JSON."}}
}

// answerOf returns the stdout of a result, with its outcome in it. Where a node with a schema succeeds and the result
// has no stdout, it is a small answer that satisfies the schema.
func answerOf(n *loop.Node, r Result) (string, error) {
	if n.Schema == nil || r.Stdout != "" || r.Exit != 0 {
		if n.Route == "" || r.Status == "" {
			return r.Stdout, nil
		}
		return withOutcome(n, r.Stdout, r.Status)
	}
	for _, value := range sample.Values(n.Schema.JSON) {
		if n.Route != "" && r.Status != "" {
			changed, _ := setOutcome(n, value, r.Status) // What has no place for it comes back empty.
			value = string(changed)
		}
		if fits(n, value) {
			return value, nil
		}
	}
	return "", fmt.Errorf("no answer could be made up that satisfies the schema of %s; give the answer's JSON", n.ID)
}

// fits reports whether an answer satisfies the node's schema, if it has one.
func fits(n *loop.Node, answer string) bool {
	fixes, err := n.Schema.Fixes(answer)
	return err == nil && len(fixes) == 0
}

// withSchema lets a person type the answer of a node with a schema, and adds the choice of one that misses it.
func withSchema(n *loop.Node, choices []Choice) []Choice {
	if n.Schema == nil {
		return choices
	}
	choices = slices.DeleteFunc(choices, func(c Choice) bool { return c.Label == noOutcome && c.Result.Status == "" })
	for i := range choices {
		if c := &choices[i]; c.Result.Exit == 0 && c.Pattern == "" {
			_, err := answerOf(n, c.Result)
			c.Needs, c.Asks = "stdout", err != nil
		}
	}
	return append(choices, missesSchema())
}
