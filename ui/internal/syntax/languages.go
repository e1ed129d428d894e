package syntax

func languages() []language {
	return []language{
		{
			names:   "go golang",
			comment: cComment, key: call, quoted: quoted + `|` + backQuoted,
			keywords: `any bool break byte case chan const continue default defer else error fallthrough false float32
				float64 for func go goto if import int int16 int32 int64 int8 interface iota map nil package range
				return rune select string struct switch true type uint uint16 uint32 uint64 uint8 uintptr var`,
		},
		{
			names:   "javascript js jsx mjs cjs typescript ts tsx mts cts",
			comment: cComment, key: call, quoted: quoted + `|` + backQuoted, variable: annotation,
			keywords: `abstract any as async await boolean break case catch class const continue declare default delete do
				else enum export extends false finally for from function if implements import in instanceof
				interface keyof let namespace never new null number of private protected public readonly return
				satisfies static string super switch this throw true try type typeof undefined unknown var void
				while yield`,
		},
		{
			names:   "python py pyi python3",
			comment: `#.*`, key: call, quoted: `[rRbBfFuU]{0,2}(?:` + tripleDouble + `|` + tripleSingle + `|` + quoted + `)`, variable: annotation,
			keywords: `and as assert async await break case class continue def del elif else except False finally for from
				global if import in is lambda match None nonlocal not or pass raise return self True try while with
				yield`,
		},
		{
			names:   "rust rs",
			comment: cComment, key: call, quoted: `r#"[\s\S]*?(?:"#|\z)|` + doubleQuoted + `|` + character, variable: `#!?\[.*\]|'\w+|\w+!(?!=)`,
			keywords: `as async await bool break char const continue crate dyn else enum extern f32 f64 false fn for i16
				i32 i64 i8 if impl in isize let loop match mod move mut pub ref return self Self static str struct
				super trait true type u16 u32 u64 u8 unsafe use usize where while`,
		},
		{
			names:   "java",
			comment: cComment, key: call, quoted: tripleDouble + `|` + quoted, variable: annotation,
			keywords: `abstract assert boolean break byte case catch char class const continue default do double else enum
				extends false final finally float for if implements import instanceof int interface long new null
				package private protected public record return sealed short static super switch synchronized this
				throw throws true try var void volatile while yield`,
		},
		{
			names:   "kotlin kt kts",
			comment: cComment, key: call, quoted: tripleDouble + `|` + quoted, variable: annotation,
			keywords: `abstract as break by catch class companion const continue data do else enum false finally for fun if
				import in init inline interface internal is lateinit null object open override package private
				protected public return sealed super suspend this throw true try typealias val var when while`,
		},
		{
			names:   "c h c++ cpp cc cxx hpp hh hxx",
			comment: cComment, key: call, quoted: doubleQuoted + `|` + character, variable: `#[ \t]*\w+`,
			keywords: `auto bool break case catch char class const constexpr continue default delete do double else enum
				explicit extern false float for friend goto if inline int long namespace new noexcept NULL nullptr
				operator override private protected public return short signed sizeof static struct switch template
				this throw true try typedef typename union unsigned using virtual void volatile while`,
		},
		{
			names:   "c# cs csharp",
			comment: cComment, key: call, quoted: tripleDouble + `|@"[^"]*"|` + quoted, variable: `#\w+`,
			keywords: `abstract as async await base bool break byte case catch char class const continue decimal default
				delegate do double else enum event false finally float for foreach get if in init int interface
				internal is lock long namespace new null object out override params partial private protected public
				readonly record ref return sealed set static string struct switch this throw true try typeof using
				var virtual void while yield`,
		},
		{
			names:   "ruby rb rake gemspec gemfile rakefile",
			comment: `#.*`, key: call, quoted: quoted, variable: `[@$]+\w+|(?<![\w:]):\w+`,
			keywords: `alias and begin break case class def do else elsif end ensure false for if in module next nil not or
				raise redo require rescue retry return self super then true unless until when while yield`,
		},
		{
			names:   "php phtml",
			comment: cComment + `|#(?!\[).*`, key: call, quoted: quoted, variable: `\$\w+|<\?php|\?>`,
			keywords: `abstract array as break case catch class const continue default do echo else elseif enum extends
				false final finally fn for foreach function if implements include instanceof interface match
				namespace new null private protected public readonly require return static switch throw trait true
				try use void while yield`,
		},
		{
			names:   "swift",
			comment: cComment, key: call, quoted: tripleDouble + `|` + doubleQuoted, variable: annotation,
			keywords: `actor as async await break case catch class continue default defer deinit do else enum extension
				false fileprivate final for func guard if import in init inout internal is let nil override private
				protocol public repeat return self some static struct super switch throw throws true try typealias
				var where while`,
		},
		{
			names:   "shell sh bash zsh ksh console .bashrc .zshrc .profile .env",
			comment: hashComment, quoted: doubleQuoted + `|'[^'\n]*'`, variable: dollar + `|` + placeholder, prose: true,
			keywords: `case do done elif else esac exit export fi for function if in local readonly return set then trap
				unset until while`,
		},
		{
			names:   "sql psql mysql",
			comment: `--.*|` + blockComment, key: call, quoted: `'[^'\n]*'`, ignoreCase: true,
			keywords: `add all alter and as asc begin between by case check column commit constraint create default delete
				desc distinct drop else end exists false foreign from group having if in index inner insert into is
				join key left like limit not null offset on or order outer primary references returning right
				rollback select set table then true union unique update values view when where with`,
		},
		{
			names:   "json jsonl jsonc json5",
			comment: cComment, key: doubleQuoted + `(?=[ \t]*:)`, quoted: doubleQuoted,
			keywords: `false null true`,
		},
		{
			names:   "yaml yml",
			comment: hashComment, key: `(?<![^\s{,])[\w.$/][\w./-]*(?=:\s)`, quoted: `(?<!\w)(?:` + quoted + `)`, variable: placeholder,
			keywords: `false null true`,
		},
		{
			names:   "toml ini cfg",
			comment: hashComment, heading: `^\[.*\]`, key: `[\w.-]+(?=[ \t]*=)`, quoted: tripleDouble + `|` + tripleSingle + `|` + quoted,
			keywords: `false true`,
		},
		{
			names:   "html htm xml svg vue svelte",
			comment: htmlComment, key: `</?[\w!?:.-]+|/?>`, quoted: `(?<==)(?:` + quoted + `)`, variable: `[\w:-]+(?==)|&#?\w+;`, prose: true,
		},
		{
			names:   "css scss less",
			comment: blockComment, key: `[\w-]+(?=:\s)`, quoted: quoted, variable: `[@$#!][\w-]+|\.[A-Za-z_][\w-]*`,
		},
		{
			names:   "markdown md mdx",
			comment: htmlComment, heading: `^#{1,6} .*`, key: `(?<=\])\([^()\n]*\)`, quoted: "(?:```|~~~).*|`[^`\n]+`", variable: placeholder, prose: true,
		},
		{
			names:   "docker dockerfile containerfile",
			comment: hashComment, quoted: quoted, variable: dollar, prose: true,
			keywords: `ADD ARG AS CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK LABEL ONBUILD RUN SHELL STOPSIGNAL USER
				VOLUME WORKDIR`,
		},
		{
			names:   "make makefile gnumakefile mk",
			comment: hashComment, key: `^[\w.%/-][\w.%/ -]*(?=[:?+]?=|:)`, quoted: quoted, variable: `\$\([^()\n]*\)|\$[<^]|` + dollar, prose: true,
			keywords: `define else endef endif export ifdef ifeq ifndef ifneq include override`,
		},
		{
			names:   "diff patch",
			heading: `^(?:diff|@@|\+\+\+|---) .*`, added: `^\+.*`, removed: `^-.*`, prose: true,
		},
	}
}
