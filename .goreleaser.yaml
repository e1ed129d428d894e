# goreleaser release --snapshot --clean builds the archives in dist/ and publishes nothing.
version: 2
project_name: loopdesk

builds:
  - main: ./cmd/loopdesk
    env: [CGO_ENABLED=0]
    goos: [darwin, linux]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    files: [README.md, docs/*]

checksum:
  name_template: checksums.txt
