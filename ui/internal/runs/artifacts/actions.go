package artifacts

import (
	"github.com/loopdesk/loopdesk/ui/internal/action"
	"github.com/loopdesk/loopdesk/ui/internal/runs"
)

// Actions open the selected document with edit, and hand changed frozen files to offerRestore.
func (a *Tab) Actions(edit func(path string), offerRestore func(*runs.Run, []runs.Change)) action.Table {
	return action.Table{
		{Name: "Edit the document", Keys: []string{"e"}, Scope: scope, Hint: "Edit", Disabled: a.whyNoDocument, Do: func() { edit(a.run.Path(a.selected().File)) }},
		{Name: "Restore a changed frozen file", Keys: []string{"r"}, Scope: scope, Hint: "Restore", Disabled: a.whyNoChange, Do: func() { offerRestore(a.run, a.toRestore()) }},
	}
}

func (a *Tab) whyNoDocument() string {
	if len(a.documents) == 0 {
		return "there is no document"
	}
	return ""
}

func (a *Tab) whyNoChange() string {
	if a.run == nil || len(a.run.Documents.Changes) == 0 {
		return "no frozen file has changed"
	}
	return ""
}

// toRestore returns the change to the selected document if it has one, and otherwise all changes.
func (a *Tab) toRestore() []runs.Change {
	if own := a.run.Documents.ChangesOf(a.selected().File); len(own) > 0 {
		return own
	}
	return a.run.Documents.Changes
}
