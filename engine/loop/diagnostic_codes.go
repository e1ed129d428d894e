package loop

// The codes of diagnostics. Scripts match on them, so they never change.
const (
	// The file and its text.
	codeUnreadable     = "unreadable-file"
	codeTooLarge       = "too-large"
	codeEncoding       = "bad-encoding"
	codeSyntax         = "syntax"
	codeColonInValue   = "colon-in-value"
	codeTag            = "yaml-tag"
	codeCommentInValue = "comment-in-value"
	codeDuplicateKey   = "duplicate-key"
	codeSecondDocument = "second-document"

	// Fields and their values.
	codeUnknownField = "unknown-field"
	codeMissingField = "missing-field"
	codeWrongType    = "wrong-type"
	codeBadValue     = "bad-value"
	codeBadPattern   = "bad-pattern"
	codeJoinedItems  = "joined-items"
	codeConflict     = "conflicting-fields"

	// Names.
	codeBadName         = "bad-name"
	codeDuplicateName   = "duplicate-name"
	codeUnknownNode     = "unknown-node"
	codeUnknownAgent    = "unknown-agent"
	codeUnknownSession  = "unknown-session"
	codeUnknownArtifact = "unknown-artifact"
	codeUnknownInput    = "unknown-input"
	codeUnknownTemplate = "unknown-template"
	codeUnknownExport   = "unknown-export"
	codeUnknownEdge     = "unknown-edge"

	// Placeholders and commands.
	codeUnknownPlaceholder = "unknown-placeholder"
	codeUnsafePlaceholder  = "unsafe-placeholder"
	codeRawPlaceholder     = "raw-placeholder"
	codeShellSyntax        = "shell-syntax"
	codeForeignTemplate    = "foreign-template"

	// Conditions and schemas.
	codeBadExpression = "bad-expression"
	codeBadSchema     = "bad-schema"
	codeNotInSchema   = "not-in-schema"
	codeUnroutedValue = "unrouted-value"

	// Edges, documents and agents.
	codeBadTarget      = "bad-target"
	codeShadowedEdge   = "shadowed-edge"
	codeBadBranch      = "bad-branch"
	codeRecursiveLoop  = "recursive-loop"
	codeSharedCheckout = "shared-checkout"
	codeCapCycle       = "cap-cycle"
	codeNoQuestions    = "ask-without-questions"
	codeBadFileName    = "bad-file-name"
	codeFileCollision  = "file-collision"
	codeBadFreeze      = "bad-freeze"
	codeBadModule      = "bad-module"
	codeUnsupported    = "unsupported-setting"
	codeSharedSession  = "shared-session"

	// The whole graph.
	codeUnreachable       = "unreachable"
	codeUnboundedCycle    = "unbounded-cycle"
	codeCapAcrossItems    = "cap-across-items"
	codeNoEnd             = "no-end"
	codeUnhandledFailure  = "unhandled-failure"
	codeUnusedSession     = "unused-session"
	codeUnusedArtifact    = "unused-artifact"
	codeUnusedTemplate    = "unused-template"
	codeEarlyRead         = "early-read"
	codeItemAfterDone     = "item-after-done"
	codeStaleItem         = "stale-item"
	codeEarlyRevert       = "early-revert"
	codeBrokenRequirement = "broken-requirement"
)
