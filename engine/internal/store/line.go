package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/loopdesk/loopdesk/engine/internal/machine"
)

// newestFormat is the latest format of a record that this code reads and writes.
const newestFormat = 2

// Each line ends with a seal: a checksum of what stands before it. It finds the damage that leaves the JSON valid.
const sealLength = len(`,"crc":"00000000"}`)

// line is one line of the journal.
type line struct {
	Format int `json:"format"`
	machine.Record
	CRC string `json:"crc"`
}

// tooNewError is the error of a line that a later version of loopdesk wrote.
type tooNewError string

func (e tooNewError) Error() string { return string(e) }

// encode returns the line of the record that is number seq in its journal.
func encode(r machine.Record, seq int) ([]byte, error) {
	r.Seq = seq
	record, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	record = withFormat(record, seq == 1)
	body := record[:len(record)-1]
	return append(append(body, seal(body)...), '\n'), nil
}

// withFormat stamps an encoded record with its format. A record that fits format 1 is stamped only
// if it is the first, so that the first release can go on with every run that it fully understands.
func withFormat(record []byte, first bool) []byte {
	format := newestFormat
	if fitsFormat1(record) {
		if !first {
			return record
		}
		format = 1
	}
	return fmt.Appendf(nil, `{"format":%d,%s`, format, record[1:])
}

func seal(body []byte) []byte {
	return fmt.Appendf(nil, `,"crc":"%08x"}`, crc32.ChecksumIEEE(body))
}

// decode returns the record of a line. Any error but a tooNewError means that the line is damaged.
func decode(text []byte) (machine.Record, error) {
	text = bytes.TrimRight(text, "\r\n")
	cut := max(len(text)-sealLength, 0)
	sealed := bytes.Equal(text[cut:], seal(text[:cut]))
	var l line
	l.Events = make([]machine.Event, 0, 3) // Most records close a visit, move, and open the next.
	err := decodeStrictly(text, &l)        // It goes on past an unknown field, so the format is known in that case too.
	switch {
	case l.Format > newestFormat:
		err = tooNewError(fmt.Sprintf("the record is in format %d, and this loopdesk reads up to format %d", l.Format, newestFormat))
	case err != nil && !json.Valid(text):
		err = fmt.Errorf("it is not a record (%w)", err)
	case !sealed:
		err = errors.New("its checksum does not match")
	case err != nil:
		err = tooNewError(fmt.Sprintf("the record holds something that this loopdesk does not know (%v)", err))
	}
	return l.Record, err
}

// decodeStrictly is like json.Unmarshal, but fails on a field that into does not have.
func decodeStrictly[T line | record1](text []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil && decoder.InputOffset() < int64(len(text)) {
		return errors.New("more text follows it")
	}
	return err
}
