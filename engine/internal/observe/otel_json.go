package observe

import (
	"encoding/hex"
	"encoding/json"
)

// These types are OTLP's JSON encoding, in which ids are hex, enums are numbers and 64-bit integers are strings.
type (
	jsonRequest struct {
		ResourceSpans []jsonResourceSpans `json:"resourceSpans"`
	}
	jsonResourceSpans struct {
		Resource   jsonResource     `json:"resource"`
		ScopeSpans []jsonScopeSpans `json:"scopeSpans"`
	}
	jsonResource struct {
		Attributes []jsonAttribute `json:"attributes"`
	}
	jsonScopeSpans struct {
		Scope jsonScope  `json:"scope"`
		Spans []jsonSpan `json:"spans"`
	}
	jsonScope struct {
		Name string `json:"name"`
	}
	jsonSpan struct {
		TraceID    string          `json:"traceId"`
		SpanID     string          `json:"spanId"`
		Parent     string          `json:"parentSpanId,omitempty"`
		Flags      int             `json:"flags"`
		Name       string          `json:"name"`
		Kind       int             `json:"kind"`
		Start      int64           `json:"startTimeUnixNano,string"`
		End        int64           `json:"endTimeUnixNano,string"`
		Attributes []jsonAttribute `json:"attributes"`
		Status     *jsonStatus     `json:"status,omitempty"`
	}
	jsonStatus struct {
		Message string `json:"message"`
		Code    int    `json:"code"`
	}
	jsonAttribute struct {
		Key   string         `json:"key"`
		Value attributeValue `json:"value"`
	}
)

// json returns an ExportTraceServiceRequest.
func (e export) json() ([]byte, error) {
	scopeSpans := jsonScopeSpans{Scope: jsonScope{e.scope}}
	for _, s := range e.spans {
		encoded := jsonSpan{
			TraceID: hex.EncodeToString(s.traceID), SpanID: hex.EncodeToString(s.id), Parent: hex.EncodeToString(s.parent), Flags: flagSampled,
			Name: s.name, Kind: spanKindInternal, Start: s.start.UnixNano(), End: s.end.UnixNano(), Attributes: jsonAttributes(s.attributes),
		}
		if s.failure != "" {
			encoded.Status = &jsonStatus{s.failure, statusCodeError}
		}
		scopeSpans.Spans = append(scopeSpans.Spans, encoded)
	}
	return json.Marshal(jsonRequest{[]jsonResourceSpans{{jsonResource{jsonAttributes(e.resource)}, []jsonScopeSpans{scopeSpans}}}})
}

func jsonAttributes(all []attribute) []jsonAttribute {
	encoded := make([]jsonAttribute, len(all))
	for i, a := range all {
		encoded[i] = jsonAttribute{a.key, a.value}
	}
	return encoded
}

// rejectsInJSON reports whether an ExportTraceServiceResponse has a partialSuccess with rejectedSpans.
func rejectsInJSON(reply []byte) bool {
	var response struct {
		PartialSuccess struct{ RejectedSpans json.Number }
	}
	if json.Unmarshal(reply, &response) != nil {
		return false
	}
	rejected, err := response.PartialSuccess.RejectedSpans.Int64()
	return err == nil && rejected > 0
}
