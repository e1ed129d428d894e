package tasklist

import "strings"

// value is a value of a JSON or YAML file.
type value struct {
	key      string // its key, if it is in an object
	json     string // all of it, as compact JSON
	text     string // a scalar without its quotes; empty for null
	children []*value
	line     int

	// set returns the edit that replaces a scalar, and add the one that gives an object another key. Both take JSON.
	set func(json string) edit
	add func(key, json string) edit
}

func (v *value) isList() bool   { return strings.HasPrefix(v.json, "[") }
func (v *value) isObject() bool { return strings.HasPrefix(v.json, "{") }

// get returns the children that have one of the keys, in the order of the keys. Case, _ and - make no difference.
func (v *value) get(keys ...string) []*value {
	var found []*value
	for _, key := range keys {
		for _, c := range v.children {
			if plainWord(c.key) == key {
				found = append(found, c)
			}
		}
	}
	return found
}

// textOf returns the first text that one of the keys has.
func (v *value) textOf(keys ...string) string {
	for _, c := range v.get(keys...) {
		if text := strings.TrimSpace(c.text); text != "" {
			return text
		}
	}
	return ""
}

func plainWord(word string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("_- '", r) {
			return -1
		}
		return r
	}, strings.ToLower(word))
}
