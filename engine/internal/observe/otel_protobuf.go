package observe

import (
	"encoding/binary"
	"math"
)

// The wire types of protobuf. They are written by hand because importing its library slows the start of every command.
const (
	wireVarint  = 0
	wireFixed64 = 1
	wireBytes   = 2
	wireFixed32 = 5
)

// tag is what stands before a field's value: its number and its wire type.
func tag(field, wireType uint64) uint64 { return field<<3 | wireType }

// message is an encoded protobuf message. Each method appends a field. The numbers are those of OTLP's trace.proto and common.proto.
type message []byte

func (m message) bytes(field uint64, value []byte) message {
	m = binary.AppendUvarint(m, tag(field, wireBytes))
	return append(binary.AppendUvarint(m, uint64(len(value))), value...)
}

func (m message) string(field uint64, value string) message {
	return m.bytes(field, []byte(value))
}

func (m message) varint(field, value uint64) message {
	return binary.AppendUvarint(binary.AppendUvarint(m, tag(field, wireVarint)), value)
}

func (m message) fixed32(field uint64, value uint32) message {
	return binary.LittleEndian.AppendUint32(binary.AppendUvarint(m, tag(field, wireFixed32)), value)
}

func (m message) fixed64(field, value uint64) message {
	return binary.LittleEndian.AppendUint64(binary.AppendUvarint(m, tag(field, wireFixed64)), value)
}

// attributes appends a KeyValue for each attribute.
func (m message) attributes(field uint64, all []attribute) message {
	for _, a := range all {
		var value message
		switch v := a.value; {
		case v.String != nil:
			value = value.string(1, *v.String)
		case v.Int != nil:
			value = value.varint(3, uint64(*v.Int))
		case v.Double != nil:
			value = value.fixed64(4, math.Float64bits(*v.Double))
		}
		m = m.bytes(field, message{}.string(1, a.key).bytes(2, value))
	}
	return m
}

// protobuf returns an ExportTraceServiceRequest.
func (e export) protobuf() []byte {
	scopeSpans := message{}.bytes(1, message{}.string(1, e.scope))
	for _, s := range e.spans {
		scopeSpans = scopeSpans.bytes(2, s.protobuf())
	}
	resource := message{}.attributes(1, e.resource)
	resourceSpans := message{}.bytes(1, resource).bytes(2, scopeSpans)
	return message{}.bytes(1, resourceSpans)
}

// protobuf returns a Span.
func (s span) protobuf() message {
	m := message{}.bytes(1, s.traceID).bytes(2, s.id)
	if s.parent != nil {
		m = m.bytes(4, s.parent)
	}
	m = m.string(5, s.name).varint(6, spanKindInternal)
	m = m.fixed64(7, uint64(s.start.UnixNano())).fixed64(8, uint64(s.end.UnixNano()))
	m = m.attributes(9, s.attributes)
	if s.failure != "" {
		status := message{}.string(2, s.failure).varint(3, statusCodeError)
		m = m.bytes(15, status)
	}
	return m.fixed32(16, flagSampled)
}

// rejectsInProtobuf reports whether an ExportTraceServiceResponse has a partial_success with rejected_spans.
func rejectsInProtobuf(reply []byte) bool {
	partialSuccess := findField(reply, tag(1, wireBytes))
	rejected, _ := binary.Uvarint(findField(partialSuccess, tag(1, wireVarint)))
	return rejected > 0
}

// findField returns the value of the first field with that tag, or nil if the message has none or is damaged.
func findField(m []byte, wanted uint64) []byte {
	for {
		found, length := binary.Uvarint(m)
		if length <= 0 {
			return nil
		}
		value, rest := cutValue(m[length:], found&7)
		if found == wanted {
			return value
		}
		m = rest
	}
}

// cutValue splits m after the value that it starts with. Both parts are nil if there is no whole value.
func cutValue(m []byte, wireType uint64) (value, rest []byte) {
	number, length := binary.Uvarint(m)
	var size uint64
	switch {
	case wireType == wireFixed32:
		size = 4
	case wireType == wireFixed64:
		size = 8
	case wireType == wireVarint && length > 0:
		size = uint64(length)
	case wireType == wireBytes && length > 0:
		m, size = m[length:], number
	default:
		return nil, nil
	}
	if size > uint64(len(m)) {
		return nil, nil
	}
	return m[:size], m[size:]
}
