package observe

import (
	"context"
	"crypto/sha256"
	"fmt"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

// tracer exports a span when a visit or the run ends. Several processes serve
// one run, so ids are derived from the run and are not random.
type tracer struct {
	name     string
	provider *sdk.TracerProvider
	current  Event
}

func idOf(e Event, index int) [sha256.Size]byte {
	return sha256.Sum256(fmt.Append(nil, e.LoopName, "/", e.RunID, "/", index))
}

func (t *tracer) NewIDs(context.Context) (trace.TraceID, trace.SpanID) {
	run := idOf(t.current, 0)
	return trace.TraceID(run[:16]), trace.SpanID(run[16:24])
}

func (t *tracer) NewSpanID(context.Context, trace.TraceID) trace.SpanID {
	visit := idOf(t.current, t.current.Index)
	return trace.SpanID(visit[16:24])
}

func (t *tracer) deliver(ctx context.Context, e Event) error {
	if e.Event != "node_end" && e.Event != "run_end" {
		return nil
	}
	if t.provider == nil {
		exporter, err := otlptracehttp.New(ctx)
		if err != nil {
			return err
		}
		service, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", "loopdesk")), resource.WithFromEnv())
		if err != nil {
			return err
		}
		t.provider = sdk.NewTracerProvider(sdk.WithBatcher(exporter), sdk.WithIDGenerator(t), sdk.WithResource(service))
	}
	t.current = e
	name, failed := e.LoopName, e.ExitStatus != "ok"
	attributes := []attribute.KeyValue{
		attribute.String("loop.name", e.LoopName), attribute.String("loop.run_id", e.RunID), attribute.Float64("loop.cost_usd", e.CostUSD),
		attribute.Int64("gen_ai.usage.input_tokens", e.InputTokens), attribute.Int64("gen_ai.usage.output_tokens", e.OutputTokens),
	}
	if e.Event == "node_end" {
		traceID, run := t.NewIDs(ctx)
		ctx = trace.ContextWithSpanContext(ctx, trace.NewSpanContext(trace.SpanContextConfig{TraceID: traceID, SpanID: run, TraceFlags: trace.FlagsSampled}))
		name, failed = e.NodeID, e.ExitCode != nil && *e.ExitCode != 0
		attributes = append(attributes, attribute.String("loop.node_type", e.NodeType), attribute.Int("loop.visit", e.Visit))
	}
	_, span := t.provider.Tracer(t.name).Start(ctx, name, trace.WithTimestamp(e.StartedAt), trace.WithAttributes(attributes...))
	if failed {
		span.SetStatus(codes.Error, e.Text)
	}
	span.End(trace.WithTimestamp(e.At))
	return nil
}

func (t *tracer) finish(ctx context.Context) error {
	if t.provider == nil {
		return nil
	}
	return t.provider.Shutdown(ctx)
}
