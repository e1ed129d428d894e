package loop

import "slices"

// Form is how the value of a Field is written.
type Form int

// The forms.
const (
	FormValue      Form = iota // one string
	FormLiteral                // a number, true or false
	FormName                   // a name of the author's choice
	FormTemplate               // text with placeholders
	FormHook                   // FILE#EXPORT
	FormObject                 // the entries in Fields
	FormList                   // of Elem
	FormMap                    // from Key to Elem
	FormExpression             // a condition, whose names are those of placeholders
	FormSchema                 // a JSON Schema, or the name of a file that holds one
)

// Field describes one place in a loop file, for editors.
type Field struct {
	Name     string
	Form     Form
	Help     string
	Default  string // in words
	Required bool
	Kinds    []Kind   // the types of its object that take it; nil for all
	Refers   string   // what the value names: node, agent, session, artifact, input or template
	Words    []string // the values that need no declaration
	Fields   []*Field // of an object; a value of another form that has them may be written as that object
	Key      *Field   // of a map, or of an object that takes further entries besides its Fields
	Elem     *Field
}

// Fields returns a copy of the table by which a file of the YAML or the JSON dialect is validated.
func Fields(jsonDialect bool) *Field { return tableOf(jsonDialect).export() }

// Placeholders lists the forms of placeholder, for an agent's arguments or for
// any other text. NAME and ID stand for a name of the author's.
func Placeholders(inArguments bool) []string {
	if inArguments {
		return placeholderForms(inArgument)
	}
	return placeholderForms(inText)
}

func tableOf(jsonDialect bool) *field {
	if jsonDialect {
		return jsonLoopField()
	}
	return loopField()
}

func (f *field) export() *Field {
	if f == nil {
		return nil
	}
	nouns := [namespaces]string{
		nodeNames: "node", agentNames: "agent", sessionNames: "session",
		artifactNames: "artifact", inputNames: "input", templateNames: "template",
	}
	out := &Field{
		Name: f.name, Form: f.shape.form(), Help: f.help, Default: f.fallback, Required: f.required,
		Kinds: f.kinds, Refers: nouns[f.refers], Words: f.words, Key: f.key.export(), Elem: f.elem.export(),
	}
	if f.shape == shapeBool {
		out.Words = []string{"true", "false"}
	} else if f.refers == agentNames {
		out.Words = slices.Concat(f.words, builtinAgents())
	}
	for i := range f.fields {
		out.Fields = append(out.Fields, f.fields[i].export())
	}
	return out
}

func (s shape) form() Form {
	return map[shape]Form{
		shapeBool: FormLiteral, shapeCount: FormLiteral, shapeAmount: FormLiteral, shapeName: FormName,
		shapeTemplate: FormTemplate, shapeHook: FormHook, shapeObject: FormObject, shapeList: FormList, shapeMap: FormMap,
		shapeExpression: FormExpression, shapeSchema: FormSchema,
	}[s]
}
