package answerschema

import (
	"encoding/json"
	"slices"
)

// Values is what a place in an answer can hold. It may include values that the schema refuses, but lacks none that it allows.
type Values struct {
	Open bool     // they cannot be listed
	JSON []string // or else each of them
}

// None reports whether the schema rules the place out.
func (v Values) None() bool { return !v.Open && len(v.JSON) == 0 }

func (v Values) and(other Values) Values {
	switch {
	case v.Open:
		return other
	case other.Open:
		return v
	}
	return Values{JSON: slices.DeleteFunc(slices.Clone(v.JSON), func(text string) bool { return !slices.Contains(other.JSON, text) })}
}

func (v Values) or(other Values) Values {
	if v.Open || other.Open {
		return Values{Open: true}
	}
	more := slices.DeleteFunc(slices.Clone(other.JSON), func(text string) bool { return slices.Contains(v.JSON, text) })
	return Values{JSON: slices.Concat(v.JSON, more)}
}

func listed(values ...any) Values {
	var v Values
	for _, value := range values {
		text, _ := json.Marshal(value) // It was decoded from JSON.
		v.JSON = append(v.JSON, string(text))
	}
	return v
}

// position is a schema with the number of names of a path that are still to follow.
type position struct {
	schema *Schema
	left   int
}

// valueSearch remembers its results, so that a schema with many references to it is searched once.
type valueSearch map[position]Values

// At returns what an answer that fits can hold at a path of keys and indexes.
func (s *Schema) At(path []string) Values { return valueSearch{}.at(s, path) }

func (found valueSearch) at(s *Schema, path []string) Values {
	here := position{s, len(path)}
	if v, known := found[here]; known || s.never {
		return v
	}
	v := found.own(s, path).and(found.inAll(s.get("$ref").parts, path)).and(found.inAll(s.get("allOf").parts, path))
	for _, name := range []string{"anyOf", "oneOf"} {
		alternatives := s.get(name).parts
		either := Values{Open: alternatives == nil}
		for _, p := range alternatives {
			either = either.or(found.at(p.Schema, path))
		}
		v = v.and(either)
	}
	found[here] = v
	return v
}

func (found valueSearch) inAll(parts []part, path []string) Values {
	v := Values{Open: true}
	for _, p := range parts {
		v = v.and(found.at(p.Schema, path))
	}
	return v
}

// own is like at, but leaves out the schemas that s refers to or combines.
func (found valueSearch) own(s *Schema, path []string) Values {
	var v Values
	if len(path) == 0 {
		return s.ownValues()
	}
	if s.allowsType("object") {
		v = found.inAll(s.ofProperty(path[0]), path[1:])
	}
	if i, ok := index(path[0]); ok && s.allowsType("array") {
		v = v.or(found.inAll(s.ofItem(i), path[1:]))
	}
	return v
}

func (s *Schema) ownValues() Values {
	v := Values{Open: true}
	if values, ok := s.get("enum").data.([]any); ok {
		v = listed(values...)
	}
	if k := s.get("const"); k.name != "" {
		v = v.and(listed(k.data))
	}
	switch s.get("type").json {
	case `"boolean"`:
		v = v.and(listed(true, false))
	case `"null"`:
		v = v.and(listed(nil))
	}
	return v
}

// Properties returns the names of the properties that the schema mentions below a path, in the order of the file.
func (s *Schema) Properties(path []string) []string {
	var names []string
	seen, named := map[position]bool{}, map[string]bool{}
	var search func(parts []part, path []string)
	search = func(parts []part, path []string) {
		for _, s := range parts {
			here := position{s.Schema, len(path)}
			if seen[here] {
				continue
			}
			seen[here] = true
			if len(path) == 0 {
				for _, name := range s.ownProperties() {
					if !named[name] {
						names, named[name] = append(names, name), true
					}
				}
			} else {
				search(s.ofProperty(path[0]), path[1:])
				if i, ok := index(path[0]); ok {
					search(s.ofItem(i), path[1:])
				}
			}
			search(slices.DeleteFunc(s.inPlace(), func(p part) bool { return slices.Contains(s.get("not").parts, p) }), path)
		}
	}
	search([]part{{Schema: s}}, path)
	return names
}

func (s *Schema) ownProperties() []string {
	var names []string
	for _, p := range s.get("properties").parts {
		if !p.never {
			names = append(names, p.key)
		}
	}
	for _, name := range s.get("required").texts() {
		if !slices.ContainsFunc(s.ofProperty(name), func(p part) bool { return p.never }) {
			names = append(names, name)
		}
	}
	return names
}
