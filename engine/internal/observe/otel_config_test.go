package observe

import (
	"fmt"
	"strings"
	"testing"
)

// environment returns a getenv for settings such as "OTEL_A=1 _B=2", where a leading _ stands for OTEL_EXPORTER_OTLP_.
func environment(settings string) func(string) string {
	values := map[string]string{}
	for setting := range strings.FieldsSeq(settings) {
		name, value, _ := strings.Cut(setting, "=")
		if name[0] == '_' {
			name = "OTEL_EXPORTER_OTLP" + name
		}
		values[name] = value
	}
	return func(name string) string { return values[name] }
}

func TestOtelConfig(t *testing.T) {
	for settings, want := range map[string]string{
		"":                                  "<http://localhost:4318/v1/traces> json=false gzip=false 10s map[] ratio=1",
		"_ENDPOINT=http://c.invalid/base/":  "<http://c.invalid/base/v1/traces>",
		"_ENDPOINT=https://c.invalid":       "<https://c.invalid/v1/traces>",
		"_ENDPOINT=s3cret:4318":             "error: OTEL_EXPORTER_OTLP_ENDPOINT is not",
		"_TRACES_ENDPOINT= _ENDPOINT=":      "<http://localhost:4318/v1/traces>",
		"_PROTOCOL=grpc":                    "error: OTEL_EXPORTER_OTLP_PROTOCOL asks for grpc",
		"_PROTOCOL=pigeon":                  "warning: OTEL_EXPORTER_OTLP_PROTOCOL is not one of",
		"_COMPRESSION=GZIP _TIMEOUT=1500":   "gzip=true 1.5s",
		"_TIMEOUT=0":                        "1193h",
		"_TIMEOUT=5s":                       "warning: OTEL_EXPORTER_OTLP_TIMEOUT is not",
		"_HEADERS=a=1,b=x%2Cy==,":           "map[A:[1] B:[x,y==]]",
		"_HEADERS=a=1 _TRACES_HEADERS=b=2":  "map[B:[2]]",
		"_HEADERS=s3cret":                   "warning: OTEL_EXPORTER_OTLP_HEADERS holds an entry",
		"_HEADERS=a=s3cret%0Ab":             "warning: OTEL_EXPORTER_OTLP_HEADERS holds a header",
		"_CERTIFICATE=missing.pem":          "error: OTEL_EXPORTER_OTLP_CERTIFICATE does not",
		"_CLIENT_KEY=missing.pem":           "error: OTEL_EXPORTER_OTLP_CLIENT_CERTIFICATE and",
		"OTEL_TRACES_EXPORTER=zipkin":       "error: OTEL_TRACES_EXPORTER names",
		"OTEL_TRACES_EXPORTER=console,otlp": "ratio=1",
		"OTEL_TRACES_SAMPLER=always_off":    "ratio=0",

		"_ENDPOINT=http://a.invalid _TRACES_ENDPOINT=http://b.invalid/x": "<http://b.invalid/x>",
		"_PROTOCOL=grpc _TRACES_PROTOCOL=http/json":                      "json=true",
		"OTEL_TRACES_SAMPLER=traceidratio OTEL_TRACES_SAMPLER_ARG=0.25":  "ratio=0.25",
	} {
		got := ""
		c, err := readOtelConfig(otelEnv{get: environment(settings), warn: func(problem string) { got += "warning: " + problem }})
		if err != nil {
			got += "error: " + err.Error()
		} else {
			got += fmt.Sprintf("<%s> json=%v gzip=%v %s %v ratio=%v", c.endpoint, c.json, c.gzip, c.timeout, c.headers, c.ratio)
		}
		if !strings.Contains(got, want) || strings.Contains(got, "s3cret") || strings.HasPrefix(got, "warning") != strings.HasPrefix(want, "warning") {
			t.Errorf("%s: got %q, want %q", settings, got, want)
		}
	}
}

func TestTracesOff(t *testing.T) {
	for settings, want := range map[string]bool{
		"": false, "OTEL_SDK_DISABLED=TRUE": true, "OTEL_SDK_DISABLED=1": false, "OTEL_TRACES_EXPORTER=none": true, "OTEL_TRACES_EXPORTER=otlp": false,
	} {
		if tracesOff(environment(settings)) != want {
			t.Errorf("%q: want %v", settings, want)
		}
	}
}
