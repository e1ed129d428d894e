package protocol

import (
	"bytes"
	"cmp"
	"encoding/json"

	"github.com/loopdesk/loopdesk/engine/loop"
)

// object is a JSON object that keeps the order of the loop file.
type object[V Reply] struct {
	keys   []string
	values []V
}

func (o *object[V]) add(key string, value V) {
	o.keys, o.values = append(o.keys, key), append(o.values, value)
}

func (o object[V]) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(o.keys))
	for i, key := range o.keys {
		member, err := json.Marshal(map[string]V{key: o.values[i]})
		if err != nil {
			return nil, err
		}
		members[i] = member[1 : len(member)-1]
	}
	return []byte("{" + string(bytes.Join(members, []byte(","))) + "}"), nil
}

// target is where an edge leads: a state, park or {ask: STEP}.
type target loop.Edge

func (t target) MarshalJSON() ([]byte, error) {
	if t.Ask {
		return json.Marshal(map[string]string{"ask": t.To})
	}
	return json.Marshal(cmp.Or(t.To, "park"))
}

// check is a hook as file#export, or the fields of another kind of check.
type check loop.Check

func (c *check) MarshalJSON() ([]byte, error) {
	if c.Hook != "" {
		return json.Marshal(c.Hook)
	}
	return json.Marshal(struct {
		Cmd      string   `json:"cmd,omitempty"`
		Requires []string `json:"requires,omitempty"`
		Headings []string `json:"headings,omitempty"`
		Clean    bool     `json:"clean,omitempty"`
	}{c.Cmd, c.Requires, c.Headings, c.Clean})
}
