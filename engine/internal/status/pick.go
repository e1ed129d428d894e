package status

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

func (r Run) pickNeed() Need {
	s := r.State
	n := r.newNeed(Pick, "", "Which of these is to be merged?", s.OpenSubloop().StartedAt)
	var offered []string
	for _, c := range machine.Unfinished(s) {
		if c.State != machine.ChildOffered {
			continue
		}
		index := strconv.Itoa(c.Item.Index)
		offered = append(offered, index)
		if c.EndedAt.After(n.Since) {
			n.Since = c.EndedAt
		}
		facts := c.Busy().Round(time.Second).String()
		if c.Usage != (machine.Usage{}) {
			facts += ", " + c.Usage.Cost()
		}
		n.Details = append(n.Details, fmt.Sprintf("%s (%s): git diff %.12s %.12s", machine.Visible(c.Item.String()), facts, c.Merge.Base, c.Merge.Tip))
		n.Choices = append(n.Choices, Choice{index, "loopdesk pick " + r.ref() + " " + index})
	}
	n.ID += fmt.Sprintf("%d.%s", n.Visit, strings.Join(offered, "-"))
	n.Choices = append(n.Choices, Choice{"none", "loopdesk pick " + r.ref() + " none"})
	return n
}
