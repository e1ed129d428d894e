package assist

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loopdesk/loopdesk/editor/assist/internal/outline"
	"github.com/loopdesk/loopdesk/engine/loop"
)

// maxPlaces limits the work on a file whose aliases or instances expand to very many values.
const maxPlaces = 1_000_000

// place is a key or a value, with the field that describes it.
type place struct {
	value *outline.Value
	field *loop.Field    // nil for a key that its object does not take
	key   *outline.Value // the nearest key above
	path  []string       // the keys that lead here
	in    *place         // the list or map that contains it
	isKey bool
}

func (p *place) under(top string) bool { return len(p.path) > 0 && p.path[0] == top }

// is reports whether the place's keys are these, where * stands for any.
func (p *place) is(path ...string) bool {
	return slices.EqualFunc(p.path, path, func(have, want string) bool { return want == "*" || have == want })
}

func (p *place) isObject() bool {
	return !p.isKey && (p.field.Form == loop.FormObject || p.field.Fields != nil && p.value.Kind == outline.Map)
}

// fieldsOf lists the fields that an object of that kind takes. For an unknown kind, those are the fields that
// all kinds share.
func fieldsOf(f *loop.Field, kind string) []*loop.Field {
	return slices.DeleteFunc(slices.Clone(f.Fields), func(sub *loop.Field) bool {
		return sub.Kinds != nil && !slices.Contains(sub.Kinds, loop.Kind(kind))
	})
}

// fieldOf returns an object's field of that name. It prefers the definition for the given kind.
func fieldOf(f *loop.Field, kind, name string) (found *loop.Field) {
	for _, sub := range f.Fields {
		if sub.Name == name && (found == nil || slices.Contains(sub.Kinds, loop.Kind(kind))) {
			found = sub
		}
	}
	return found
}

func (d *Document) walk(p place) {
	v, f := p.value, p.field
	if v == nil || f == nil || len(d.places) > maxPlaces {
		return
	}
	if f.Form == loop.FormSchema && isInlineSchema(v) {
		f, p.field = d.keywords, d.keywords
	}
	holdsKeys := f.Form == loop.FormObject || f.Form == loop.FormMap
	if !holdsKeys && f.Form != loop.FormList && v.IsProse() && f.Fields == nil {
		// What looked like keys without colons is a value on lines of its own.
		v = &outline.Value{Kind: outline.Scalar, Start: v.Start, End: v.End, Text: d.text[v.Start:v.End]}
	} else if holdsKeys && v.Kind == outline.Scalar && strings.HasSuffix(d.text[:v.Start], "- ") {
		v = &outline.Value{Kind: outline.Map, Start: v.Start, End: v.End, Pairs: []outline.Pair{{Key: v}}}
	}
	p.value = v
	d.places = append(d.places, p)
	if f.Form == loop.FormList || f.Form == loop.FormValue && f.Elem != nil && v.Kind == outline.List {
		for _, item := range v.Elements() {
			d.walk(place{value: item, field: f.Elem, key: p.key, path: p.path, in: &p})
		}
		return
	}
	kind := v.Get("type").String()
	for _, pair := range v.Entries() {
		key, elem := f.Key, f.Elem
		if sub := fieldOf(f, kind, pair.Key.Text); sub != nil {
			key, elem = sub, sub
		}
		path := append(slices.Clip(p.path), pair.Key.Text)
		d.places = append(d.places, place{value: pair.Key, field: key, key: pair.Key, path: path, in: &p, isKey: true})
		d.walk(place{value: pair.Value, field: elem, key: pair.Key, path: path, in: &p})
	}
}

// placeAt returns the key or the scalar at an offset, or nil.
func (d *Document) placeAt(offset int) *place {
	for i := len(d.places) - 1; i >= 0; i-- {
		if p := &d.places[i]; p.value.Kind == outline.Scalar && p.value.Has(offset) {
			return p
		}
	}
	return nil
}

// Help describes the field of the cursor's key or value, or is empty.
func (d *Document) Help(pos loop.Pos) string {
	at := d.offset(pos)
	p := d.placeAt(at)
	if before, _ := d.splitLine(at); p == nil && strings.TrimSpace(before) != "" {
		p = d.placeAt(at - len(before) + len(strings.TrimRight(before, `:"' `)))
	}
	if help := d.testHelp(p); help != "" {
		return help
	}
	if _, in, ok := d.inputAt(p); ok {
		return in.name.Text + ": " + in.describe()
	}
	for ; p != nil && p.field != nil; p = p.in {
		if p.field.Help != "" {
			return cmp.Or(p.field.Name, p.key.String()) + ": " + describe(p.field)
		}
	}
	return ""
}

func describe(f *loop.Field) string {
	text := f.Help
	if f.Words != nil && f.Refers == "" {
		text += " (" + strings.Join(f.Words, ", ") + ")"
	}
	if f.Default != "" {
		text += ". Default: " + f.Default
	}
	return text
}
