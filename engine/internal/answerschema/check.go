package answerschema

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// maxFaults is the most faults that are listed for one answer.
const maxFaults = 20

// Check returns a sentence for each way in which a JSON text does not fit the schema. It returns none if the text fits.
func (s *Schema) Check(text []byte) ([]string, error) {
	var value any
	if json.Unmarshal(text, &value) != nil {
		return []string{"the JSON holds a number that is too large"}, nil //nolint:nilerr // The fault is the answer's.
	}
	if !s.affordable(value, 0, new(freeSteps+stepsPerByte*len(text))) {
		return []string{"the JSON is nested too deeply, or the schema has too many alternatives, for it to be checked"}, nil
	}
	whole, err := s.validator()
	if err != nil {
		return nil, fmt.Errorf("the schema cannot be used: %w", err)
	}
	refusal := whole.Validate(value)
	if refusal == nil {
		return nil, nil
	}
	e := &explainer{validators: map[*keyword]*jsonschema.Resolved{}}
	e.explain(s, value, nil)
	switch {
	case len(e.faults) == 0:
		return []string{"the JSON does not fit the schema: " + libraryReason(refusal)}, nil
	case len(e.faults) > maxFaults:
		return append(e.faults[:maxFaults], "there are more faults; check the rest against the schema"), nil
	}
	return e.faults, nil
}

// explainer finds the places at which a value does not fit. It goes into properties and items by itself, and asks the
// library about one keyword at a time.
type explainer struct {
	validators map[*keyword]*jsonschema.Resolved
	faults     []string
}

func (e *explainer) add(path []string, fault string) {
	if sentence := placeName(path) + " " + fault; !slices.Contains(e.faults, sentence) {
		e.faults = append(e.faults, sentence)
	}
}

// fits reports whether a value fits a schema, for which k is the key in the cache.
func (e *explainer) fits(k *keyword, s *Schema, value any) bool {
	if e.validators[k] == nil {
		made, err := s.validator()
		if err != nil {
			return true // The whole schema has compiled, so each part of it does.
		}
		e.validators[k] = made
	}
	return e.validators[k].Validate(value) == nil
}

func (e *explainer) explainAll(parts []part, value any, path []string) {
	for _, p := range parts {
		e.explain(p.Schema, value, path)
	}
}

func (e *explainer) explain(s *Schema, value any, path []string) {
	if len(e.faults) > maxFaults {
		return
	}
	if s.never {
		e.add(path, "is not allowed; leave it out")
	}
	for _, k := range s.keywords {
		e.keyword(s, k, value, path)
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range s.get("required").texts() {
			if _, has := value[key]; !has {
				e.add(append(path, key), "is missing")
			}
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			e.explainAll(s.ofProperty(key), value[key], append(path, key))
		}
	case []any:
		for i, item := range value {
			e.explainAll(s.ofItem(i), item, append(path, strconv.Itoa(i)))
		}
	}
}

func (e *explainer) keyword(s *Schema, k *keyword, value any, path []string) {
	alone := &Schema{keywords: []*keyword{k}}
	switch k.name {
	case "$ref", "allOf":
		e.explainAll(k.parts, value, path)
	case "if":
		branch := "else"
		if e.fits(k, k.parts[0].Schema, value) {
			branch = "then"
		}
		e.explainAll(s.get(branch).parts, value, path)
	case "anyOf", "oneOf":
		if !e.fits(k, alone, value) {
			e.alternatives(k, value, path)
		}
	case "contains":
		if s.get("minContains").json != "0" && !e.fits(k, alone, value) {
			e.add(path, "has no item that fits the schema under contains")
		}
	default:
		if need := k.need(); need != "" && !e.fits(k, alone, value) {
			e.add(path, "is "+describe(value)+", but must "+need)
		}
	}
}

// alternatives explains a value that fits none of the alternatives, or too many. It gives the faults of the nearest one.
func (e *explainer) alternatives(k *keyword, value any, path []string) {
	var nearest []string
	for _, p := range k.parts {
		other := &explainer{validators: e.validators}
		other.explain(p.Schema, value, path)
		if p.allowsType(typeOf(value)) && len(other.faults) > 0 && (nearest == nil || len(other.faults) < len(nearest)) {
			nearest = other.faults
		}
		if len(other.faults) == 0 && k.name == "oneOf" {
			e.add(path, "must fit exactly one of the alternatives under oneOf")
			return
		}
	}
	e.add(path, "is "+describe(value)+", which fits none of the alternatives under "+k.name)
	e.faults = append(e.faults, nearest...)
}

// libraryReason words an error of the library, which begins with the parts of the schema that it went through.
func libraryReason(err error) string {
	steps := strings.Split(err.Error(), "validating ")
	place, reason, _ := strings.Cut(steps[len(steps)-1], ": ")
	switch {
	case strings.HasSuffix(place, "/unevaluatedProperties"):
		return "an object has a property that unevaluatedProperties refuses"
	case strings.HasSuffix(place, "/unevaluatedItems"):
		return "an array has an item that unevaluatedItems refuses"
	}
	return shorten(reason, 300)
}
