package observe

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	commonpb "go.opentelemetry.io/proto/otlp/common/v1"
	resourcepb "go.opentelemetry.io/proto/otlp/resource/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// OTLP defines TracesData with the same fields as ExportTraceServiceRequest, whose package would bring in gRPC.
func TestEncodingsAgreeWithTheOfficialTypes(t *testing.T) {
	trace, root, child := []byte("0123456789abcdef"), []byte("rootroot"), []byte("childish")
	start, end := time.Unix(1_800_000_000, 1), time.Unix(1_800_000_000, 2)
	e := export{resource: []attribute{stringAttribute("s", "é\xff")}, scope: "scope", spans: []span{
		{traceID: trace, id: root, name: "run", start: start, end: end, attributes: []attribute{intAttribute("i", 0), intAttribute("n", -1<<60)}},
		{traceID: trace, id: child, parent: root, name: "visit", start: start, end: end, failure: "bad", attributes: []attribute{{"d", attributeValue{Double: new(0.25)}}}},
	}}
	want := &tracepb.TracesData{ResourceSpans: []*tracepb.ResourceSpans{{
		Resource: &resourcepb.Resource{Attributes: []*commonpb.KeyValue{{Key: "s", Value: &commonpb.AnyValue{Value: &commonpb.AnyValue_StringValue{StringValue: "é\uFFFD"}}}}},
		ScopeSpans: []*tracepb.ScopeSpans{{Scope: &commonpb.InstrumentationScope{Name: "scope"}, Spans: []*tracepb.Span{
			{SpanId: root, Name: "run", Attributes: []*commonpb.KeyValue{
				{Key: "i", Value: &commonpb.AnyValue{Value: &commonpb.AnyValue_IntValue{}}},
				{Key: "n", Value: &commonpb.AnyValue{Value: &commonpb.AnyValue_IntValue{IntValue: -1 << 60}}},
			}},
			{
				SpanId: child, ParentSpanId: root, Name: "visit", Status: &tracepb.Status{Code: tracepb.Status_STATUS_CODE_ERROR, Message: "bad"},
				Attributes: []*commonpb.KeyValue{{Key: "d", Value: &commonpb.AnyValue{Value: &commonpb.AnyValue_DoubleValue{DoubleValue: 0.25}}}},
			},
		}}},
	}}}
	for _, s := range want.ResourceSpans[0].ScopeSpans[0].Spans {
		s.TraceId, s.Kind, s.Flags = trace, tracepb.Span_SPAN_KIND_INTERNAL, 1
		s.StartTimeUnixNano, s.EndTimeUnixNano = uint64(start.UnixNano()), uint64(end.UnixNano())
	}
	official, err := proto.Marshal(want)
	must(t, err)
	if got := e.protobuf(); string(got) != string(official) {
		t.Errorf("protobuf:\ngot  %x\nwant %x", got, official)
	}

	text, err := e.json()
	must(t, err)
	// OTLP has ids in hex, where protobuf's own JSON has base64.
	text = regexp.MustCompile(`Id":"\w+`).ReplaceAllFunc(text, func(field []byte) []byte {
		id, err := hex.DecodeString(string(field[len(`Id":"`):]))
		must(t, err)
		return base64.StdEncoding.AppendEncode([]byte(`Id":"`), id)
	})
	var got tracepb.TracesData
	must(t, protojson.Unmarshal(text, &got))
	if !proto.Equal(&got, want) {
		t.Errorf("JSON: got %s", text)
	}
}

func TestRejectedSpansAreNoticed(t *testing.T) {
	const unknownFields = "\x10\xac\x02" + "\x1912345678" + "\x22\x01x" + "\x2d1234" // one of each wire type
	for reply, want := range map[string]bool{
		"": false, "\x0a\x00": false, "ok": false, "\x0a\x02\x08\x03": true, "\x0a\x05\x12\x01x\x08\x03": true,
		unknownFields: false, unknownFields + "\x0a\x02\x08\x03": true,
		"\x0a\x03\x08\x03": false, "\x0a\x02\x08\x83": false, "\x0a\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01": false,
	} {
		if rejectsInProtobuf([]byte(reply)) != want {
			t.Errorf("%q: want %v", reply, want)
		}
	}
	for reply, want := range map[string]bool{`{"partialSuccess":{}}`: false, `{"partialSuccess":{"rejectedSpans":"3"}}`: true, `{"partialSuccess":{"rejectedSpans":3}}`: true} {
		if rejectsInJSON([]byte(reply)) != want {
			t.Errorf("%s: want %v", reply, want)
		}
	}
}

func TestABatchFollowsTheEnvironment(t *testing.T) {
	requests := make(chan string, 2)
	server := httptest.NewTLSServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var body []byte
		if unpacked, err := gzip.NewReader(r.Body); err == nil {
			body, _ = io.ReadAll(unpacked)
		}
		requests <- strings.Join([]string{r.URL.Path, r.Header.Get("Content-Type"), r.Header.Get("Content-Encoding"), r.Header.Get("X-Key"), string(body)}, " ")
	}))
	defer server.Close()
	certificate := filepath.Join(t.TempDir(), "ca.pem")
	must(t, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600))
	for name, value := range map[string]string{
		"ENDPOINT": server.URL, "CERTIFICATE": certificate, "PROTOCOL": "http/json", "COMPRESSION": "gzip", "HEADERS": "x-key=a%20b+c",
	} {
		t.Setenv("OTEL_EXPORTER_OTLP_TRACES_"+name, value)
	}
	t.Setenv("OTEL_RESOURCE_ATTRIBUTES", "service.name=loses,team=a")
	t.Setenv("OTEL_SERVICE_NAME", "wins")
	exporter := &tracer{deadlines: newDeadlines(), warn: func(problem string) { t.Error(problem) }}
	for i := range maxBatch + 1 {
		must(t, exporter.deliver(t.Context(), notice{Event: Event{Event: "node_end", Index: i}}))
	}
	must(t, exporter.flush(t.Context()))
	for _, spans := range []int{maxBatch, 1} {
		got := <-requests
		if !strings.HasPrefix(got, "/ application/json gzip a b+c {") || strings.Count(got, `"spanId"`) != spans ||
			!strings.Contains(got, `"wins"`) || !strings.Contains(got, `"team"`) {
			t.Errorf("want %d spans, got %.400s", spans, got)
		}
	}
}
