version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, exhaustive, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam, usestdlibvars]
  settings:
    errcheck:
      # A failed write to the user's terminal has nobody left to be told.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      # A switch over one of our own lists names every member or has a default, so a new member is never skipped by accident.
      default-signifies-exhaustive: true
      ignore-types: '^(github\.com/(gdamore|rivo|alecthomas|fsnotify)/|go/|reflect\.|syscall\.|time\.)'
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      # Errors are sentences for users: what happened, then what to do.
      checks: [all, -ST1005]
    revive:
      rules:
        - name: exported
        - name: package-comments
        - name: context-as-argument
        - name: error-return
        - name: indent-error-flow
        - name: receiver-naming
        - name: var-naming
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
