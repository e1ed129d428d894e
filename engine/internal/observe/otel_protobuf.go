package observe

import (
	"math"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protobuf message. Each method appends a field. The numbers are those of OTLP's trace.proto and common.proto.
type message []byte

func (m message) bytes(field protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, field, protowire.BytesType), value)
}

func (m message) string(field protowire.Number, value string) message {
	return m.bytes(field, []byte(value))
}

func (m message) varint(field protowire.Number, value uint64) message {
	return protowire.AppendVarint(protowire.AppendTag(m, field, protowire.VarintType), value)
}

func (m message) fixed32(field protowire.Number, value uint32) message {
	return protowire.AppendFixed32(protowire.AppendTag(m, field, protowire.Fixed32Type), value)
}

func (m message) fixed64(field protowire.Number, value uint64) message {
	return protowire.AppendFixed64(protowire.AppendTag(m, field, protowire.Fixed64Type), value)
}

// attributes appends a KeyValue for each attribute.
func (m message) attributes(field protowire.Number, all []attribute) message {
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
	partialSuccess, _ := protowire.ConsumeBytes(findField(reply, 1, protowire.BytesType))
	rejected, _ := protowire.ConsumeVarint(findField(partialSuccess, 1, protowire.VarintType))
	return rejected > 0
}

// findField returns a message from the start of a field's value, or nil if it has no such field.
func findField(m []byte, field protowire.Number, kind protowire.Type) []byte {
	for {
		number, found, length := protowire.ConsumeField(m)
		if length < 0 {
			return nil
		}
		if number == field && found == kind {
			return m[protowire.SizeTag(field):]
		}
		m = m[length:]
	}
}
