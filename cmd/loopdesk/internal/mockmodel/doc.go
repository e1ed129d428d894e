// Package mockmodel is a scripted stand-in for a model's API, with which tests drive the real
// agent CLIs without a network or an account. It speaks just enough of:
//
//	POST /v1/messages                           Anthropic Messages
//	POST /v1/responses                          OpenAI Responses
//	POST /v1beta/models/M:streamGenerateContent Gemini (also :generateContent)
//
// # Directives
//
// What the "model" does is chosen by directives in the last user prompt. Tool
// directives run in order, one per request; after the last one comes the reply.
//
//	[[say TEXT]]         final reply (default "OK"); \n is a newline
//	[[write PATH TEXT]]  call the CLI's own tool to write TEXT to PATH
//	[[run COMMAND]]      call the CLI's own shell tool
//	[[tool NAME JSON]]   call any tool with a JSON object as its input
//	[[slow DURATION]]    pause before each word of the reply (500ms, 1h)
//	[[cut]]              drop the connection after the reply's first word
//	[[fail KIND K=V...]] answer with an HTTP error at this point of the turn
//
// KIND is ratelimit (429), limit (429, subscription or daily quota used up),
// overloaded (529, or 503 outside Anthropic), server (500), auth (401; Gemini
// 400), credit (no money left) or toolong (context overflow). Its options:
//
//	times=N        fail only the first N attempts at this prompt (default: all)
//	retry-after=S  ask the client to wait S seconds
//	reset=T        when a limit lifts: a duration or epoch seconds (default 2h)
//	window=W       Anthropic limit window: five_hour (default), seven_day, ...
//
// Give [[write]] an absolute PATH. An argument ends at the first "]]".
//
// A request that offers no tools is taken for a side call of the CLI (a title,
// a summary) and gets a fixed reply, unless its prompt begins with [[toolless]].
// Give a tool of an OpenAI namespace as NAMESPACE.NAME. Every reply reports the same usage, so
// totals tell how many calls a CLI counted: 100 fresh input tokens, 1000 read
// from cache, 50 written to cache (Anthropic only) and 20 output tokens.
package mockmodel
