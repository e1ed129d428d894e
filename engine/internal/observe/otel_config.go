package observe

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
)

const defaultEndpoint = "http://localhost:4318"

// otelConfig is what the OTEL_* variables of the OpenTelemetry specification say.
type otelConfig struct {
	endpoint   *url.URL
	headers    http.Header
	json, gzip bool
	timeout    time.Duration
	tls        *tls.Config
	resource   []attribute
	ratio      float64 // the share of runs that are traced
}

// tracesOff reports whether the environment turns traces off.
func tracesOff(getenv func(string) string) bool {
	env := otelEnv{get: getenv}
	return env.word("OTEL_SDK_DISABLED") == "true" || env.word("OTEL_TRACES_EXPORTER") == "none"
}

// readOtelConfig fails if spans cannot be sent where or how the user wants. It warns of any other bad value, and uses the default.
func readOtelConfig(env otelEnv) (otelConfig, error) {
	exporters := strings.Fields(strings.ReplaceAll(env.word("OTEL_TRACES_EXPORTER"), ",", " "))
	if len(exporters) > 0 && !slices.Contains(exporters, "otlp") {
		return otelConfig{}, errors.New("OTEL_TRACES_EXPORTER names an exporter that Loopdesk lacks; set it to otlp or none")
	}
	protocol := env.exporterVariable("PROTOCOL")
	if env.word(protocol) == "grpc" {
		return otelConfig{}, fmt.Errorf("%s asks for grpc, which Loopdesk lacks; set it to http/protobuf, and use the collector's HTTP port", protocol)
	}
	endpoint, err := env.endpoint()
	if err != nil {
		return otelConfig{}, err
	}
	certificates, err := env.certificates()
	if err != nil {
		return otelConfig{}, err
	}
	return otelConfig{
		endpoint: endpoint, tls: certificates, headers: env.headers(), resource: env.resource(), ratio: env.samplingRatio(),
		json:    env.choice(protocol, "http/protobuf", "http/json") == "http/json",
		gzip:    env.choice(env.exporterVariable("COMPRESSION"), "none", "gzip") == "gzip",
		timeout: env.timeout(env.exporterVariable("TIMEOUT"), 10*time.Second),
	}, nil
}

// endpoint returns the endpoint for traces as it is, or else the general one with the path for traces added.
func (e otelEnv) endpoint() (*url.URL, error) {
	name := e.exporterVariable("ENDPOINT")
	address, ok := parseAddress(cmp.Or(e.value(name), defaultEndpoint))
	switch {
	case !ok:
		return nil, fmt.Errorf("%s is not an http or https URL", name)
	case name == "OTEL_EXPORTER_OTLP_ENDPOINT":
		address.Path = cmp.Or(address.Path, "/")
		return address.JoinPath("v1/traces"), nil
	}
	return address, nil
}

func (e otelEnv) certificates() (*tls.Config, error) {
	config := &tls.Config{}
	if name := e.exporterVariable("CERTIFICATE"); e.value(name) != "" {
		config.RootCAs = x509.NewCertPool()
		if pem, err := os.ReadFile(e.value(name)); err != nil || !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s does not name a readable file of PEM certificates", name)
		}
	}
	certificate, key := e.exporterVariable("CLIENT_CERTIFICATE"), e.exporterVariable("CLIENT_KEY")
	if e.value(certificate) != "" || e.value(key) != "" {
		pair, err := tls.LoadX509KeyPair(e.value(certificate), e.value(key))
		if err != nil {
			return nil, fmt.Errorf("%s and %s do not name the PEM files of a certificate and its key", certificate, key)
		}
		config.Certificates = []tls.Certificate{pair}
	}
	return config, nil
}

func (e otelEnv) headers() http.Header {
	name, headers := e.exporterVariable("HEADERS"), http.Header{}
	for key, value := range e.pairs(name) {
		if validHeader(key, value) {
			headers.Set(key, value)
		} else {
			e.warn(name + " holds a header that HTTP does not allow")
		}
	}
	return headers
}

func (e otelEnv) resource() []attribute {
	values := e.pairs("OTEL_RESOURCE_ATTRIBUTES")
	values["service.name"] = cmp.Or(e.value("OTEL_SERVICE_NAME"), values["service.name"], "loopdesk")
	var all []attribute
	for _, key := range slices.Sorted(maps.Keys(values)) {
		all = append(all, stringAttribute(key, values[key]))
	}
	return all
}

// samplingRatio returns the share of runs to trace. A run's span has no parent, so a parent-based sampler acts as the plain one.
func (e otelEnv) samplingRatio() float64 {
	sampler := e.choice("OTEL_TRACES_SAMPLER", "parentbased_always_on", "parentbased_always_off", "parentbased_traceidratio",
		"always_on", "always_off", "traceidratio")
	switch strings.TrimPrefix(sampler, "parentbased_") {
	case "always_off":
		return 0
	case "traceidratio":
		return e.share("OTEL_TRACES_SAMPLER_ARG")
	}
	return 1
}
