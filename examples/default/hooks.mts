// The checks of the default loop. An error line reads "FILE § SECTION: TEXT", and goes back to the agent as a fix.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';

type Verdict = { status: string } | { errors: string[] };
type Answer = { question: { id: string; file: string }; option: string; answer: string };

/** Windows tools save UTF-16 with a byte order mark. */
function encodingOf(bytes: Buffer): 'utf-16le' | 'utf-8' {
  return bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8';
}

function read(path: string): { status?: string; body: string } {
  const bytes = existsSync(path) ? readFileSync(path) : Buffer.alloc(0);
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, '\n');
  const [head = '', fields = ''] = text.match(/^\s*---[ \t]*\n([\s\S]*?)\n---[ \t]*(?:\n|$)/) ?? [];
  // All of the value counts, so that "pass | fail" is no pass.
  const value = fields.match(/^status[ \t]*:(.*)$/im)?.[1].replace(/\s#.*/, '');
  return { status: value?.trim().replace(/^["'`“‘]|["'`”’]$/g, '').toLowerCase(), body: text.slice(head.length) };
}

/** Takes the status from a document's frontmatter. */
export function statusGuard(path: string): Verdict {
  const { status } = read(path);
  if (status) return { status };
  return { errors: [`${basename(path)} § frontmatter: there is no status; begin the file with ---, status: STATUS and ---, each on a line`] };
}

/** A plan that is ready for the gate must say something. */
export function planGuard(path: string): Verdict {
  const { status, body } = read(path);
  if (status === 'ok' && body.trim() === '') {
    return { errors: [`${basename(path)} § body: the plan is empty; write it below the frontmatter`] };
  }
  return statusGuard(path);
}

/** Writes the answer below its question, where the planner will read it. */
export function onAnswer({ question, option, answer }: Answer): void {
  const chosen = option === 'custom' ? '' : `Option ${option}. `;
  appendFileSync(question.file, `\n\n## Answer\n\n${chosen}${answer}\n`, encodingOf(readFileSync(question.file)));
}
