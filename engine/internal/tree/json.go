package tree

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// jsonReader walks the tokens of a text that is known to be JSON.
type jsonReader struct {
	text     string
	decoder  *json.Decoder
	bytes    int // how far the text has been counted
	runes    int // the same place, in runes
	count    int
	problems []Problem
}

// JSON reads a source as one JSON value. It is nil if it cannot be read.
func JSON(src *Source) (*Value, []Problem) {
	if p, bad := src.Unreadable(); bad {
		return nil, []Problem{p}
	}
	if strings.TrimSpace(src.Text) == "" {
		return &Value{}, nil
	}
	// The space makes a text that ends too early fail past its last rune.
	err := json.Unmarshal([]byte(src.Text+" "), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, []Problem{jsonProblem(src.Text, syntax)}
	}
	r := &jsonReader{text: src.Text, decoder: json.NewDecoder(strings.NewReader(src.Text))}
	r.decoder.UseNumber()
	root := r.value()
	if r.count > maxValues {
		return nil, []Problem{{Range: Range{r.runes, r.runes}, Fault: TooLarge, Message: "the file has more than the limit of a million values", Suggestion: "split the loop"}}
	}
	return root, r.problems
}

// token returns the next token and its place.
func (r *jsonReader) token() (json.Token, Range) {
	token, _ := r.decoder.Token() // The text has been checked.
	end := int(r.decoder.InputOffset())
	read := r.text[r.bytes:end]
	r.bytes, r.runes = end, r.runes+utf8.RuneCountInString(read)
	return token, Range{r.runes - utf8.RuneCountInString(strings.TrimLeft(read, " \t\n,:")), r.runes}
}

func (r *jsonReader) value() *Value {
	token, at := r.token()
	r.count++
	v := &Value{Range: at, Inner: at}
	switch token := token.(type) {
	case nil:
	case string:
		v.Kind, v.Text, v.Inner = Scalar, token, Range{at.Start + 1, at.End - 1}
	case json.Delim:
		if token == '{' {
			r.fillObject(v)
		} else {
			for v.Kind = List; r.hasMore(); {
				v.Items = append(v.Items, r.value())
			}
		}
		_, closer := r.token()
		v.End = closer.End
	default:
		v.Kind, v.Text = Scalar, fmt.Sprint(token)
	}
	return v
}

func (r *jsonReader) hasMore() bool { return r.count <= maxValues && r.decoder.More() }

func (r *jsonReader) fillObject(v *Value) {
	seen := map[string]int{}
	for v.Kind = Map; r.hasMore(); {
		key := r.value()
		value := r.value()
		if i, twice := seen[key.Text]; twice {
			r.problems = append(r.problems, duplicateKeyProblem(key, v.Pairs[i].Key))
			v.Pairs[i] = Pair{key, value, value.End} // The last one counts, as in JavaScript.
			continue
		}
		seen[key.Text] = len(v.Pairs)
		v.Pairs = append(v.Pairs, Pair{key, value, value.End})
	}
}

// jsonProblem describes a JSON syntax error, at the rune that caused it.
func jsonProblem(text string, err *json.SyntaxError) Problem {
	offset := min(int(err.Offset)-1, len(text))
	before, rest := strings.TrimRight(text[:offset], " \t\n"), text[offset:]
	last, next := utf8.RuneCountInString(before), utf8.RuneCountInString(text[:offset])
	found, _ := utf8.DecodeRuneInString(rest)
	p := Problem{Range: Range{next, next + 1}, Message: "this is not valid JSON: " + err.Error(), Suggestion: "put keys and text in double quotes, with a colon after each key and a comma between entries"}
	if found >= utf8.RuneSelf {
		p.Message = fmt.Sprintf("this is not valid JSON: invalid character %q", found)
	}
	switch {
	case rest == "":
		p.Range, p.Message, p.Suggestion = Range{last, last}, "the file ends too early", "close each quote, bracket and brace"
	case strings.Contains(err.Error(), "escape"):
		p.Suggestion = "double the backslash"
	case strings.Contains(err.Error(), "in string"):
		p.Suggestion = `close the quote; inside one, write \n for a line break and \t for a tab`
	case strings.Contains(err.Error(), "depth"):
		p.Suggestion = "nest fewer lists and objects"
	case found == '/' || found == '#':
		p.Message, p.Suggestion = "JSON has no comments", "remove it"
	case (found == '}' || found == ']') && strings.HasSuffix(before, ","):
		p.Range, p.Message, p.Suggestion = Range{last - 1, last}, "JSON allows no comma after the last entry", "remove it"
	case strings.Contains(err.Error(), "top-level"):
		p.Suggestion = "remove what follows the loop, or the brace that closes it too early"
	}
	return p
}

func duplicateKeyProblem(key, first *Value) Problem {
	return Problem{
		Range: key.Range, Fault: DuplicateKey, First: &first.Range,
		Message: fmt.Sprintf("%q is given twice", key.Text), Suggestion: "remove or rename one of them",
	}
}
