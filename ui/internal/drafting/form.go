package drafting

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/loopdesk/loopdesk/engine/draft"
	"github.com/loopdesk/loopdesk/ui/internal/dialog"
)

// The fields of the form.
const (
	descriptionField = "description"
	fileField        = "file"
	agentField       = "agent"
	costField        = "limit in $"
)

// openForm asks for a description of a change to the loop at loopPath, or of a new loop if that is empty.
// A description that has not led to an accepted draft is offered again instead, with what went wrong.
func (c *Controller) openForm(loopPath string) {
	values := maps.Clone(c.values)
	if values == nil {
		values = map[string]string{fileField: c.relative(loopPath), costField: strconv.Itoa(draft.DefaultCostUSD)}
	}
	var form *dialog.Form
	form = dialog.NewForm(title, c.window.OpenDialog, func(changed map[string]string) {
		sent := maps.Clone(values)
		maps.Copy(sent, changed)
		request, err := c.request(sent)
		form.Done(err)
		if err == nil {
			c.values = sent
			c.start(request)
		}
	})
	c.form, form.SubmitLabel = form, "Draft"
	c.window.OpenDialog(form.Box)
	failure := c.failure
	if c.draft == nil {
		c.failure = nil // The form tells of it, so the header need not.
	}
	c.pump.Go(func(context.Context) {
		agents, missing := draft.Agents()
		c.pump.Post(func() {
			if err := cmp.Or(missing, failure); err != nil {
				form.Done(err)
			}
			form.SetFields(c.fields(values, agents))
		})
	})
}

func (c *Controller) fields(values map[string]string, agents []string) []dialog.FormField {
	file := dialog.FormField{
		Name: fileField, Text: values[fileField], IfEmpty: "a new loop, named by the agent", Suggested: true, LeadsOn: true,
		Help: "The open loop's name asks for a change to it. Any other name is that of a new loop.",
	}
	if current := c.files.LoopToChange(); current != "" {
		file.Choices = []string{c.relative(current)}
	}
	agent := dialog.FormField{
		Name: agentField, Text: values[agentField], IfEmpty: "none is installed", Choices: agents, LeadsOn: true,
		Help: "The agent that drafts. It may read the project, and change nothing.",
	}
	if len(agents) > 0 {
		agent.IfEmpty = agents[0]
	}
	return []dialog.FormField{{
		Name: descriptionField, Text: values[descriptionField], Multiline: true, Prose: true,
		Help: "Say what should happen, as in: fix the tests, then ask me before committing. You review the draft first, and nothing of it is run.",
	}, file, agent, {
		Name: costField, Text: values[costField], Suggested: true,
		Help: "The most that the draft may cost. Codex and Gemini CLI report no cost, so only the calls and the time bound them.",
	}}
}

// request turns the form's values into a request, with the open files as they are now.
func (c *Controller) request(values map[string]string) (draft.Request, error) {
	r := draft.Request{
		Description: strings.TrimSpace(values[descriptionField]), Agent: strings.TrimSpace(values[agentField]),
		Dir: c.dir, Path: strings.TrimSpace(values[fileField]), Unsaved: c.files.OpenTexts(),
	}
	if r.Description == "" {
		return r, errors.New("say what the loop should do")
	}
	var err error
	r.CostUSD, err = strconv.ParseFloat(strings.Trim(values[costField], " $"), 64)
	if err != nil || r.CostUSD <= 0 {
		return r, errors.New("the limit is an amount of dollars above zero, such as 2")
	}
	if r.Path == "" {
		return r, nil
	}
	if !filepath.IsAbs(r.Path) {
		r.Path = filepath.Join(c.dir, r.Path)
	}
	r.Path = filepath.Clean(r.Path)
	if r.Path == c.files.LoopToChange() || r.Path == c.changing {
		r.From = r.Path
	} else if filepath.Ext(r.Path) == "" {
		r.Path += ".loop.yaml"
	}
	return r, nil
}

func (c *Controller) relative(path string) string {
	return strings.TrimPrefix(path, c.dir+string(filepath.Separator))
}
