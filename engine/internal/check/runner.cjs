// Calls one hook: the request comes on stdin, and the reply goes to the file that it names.
(async () => {
  const fs = require('node:fs');
  const { pathToFileURL } = require('node:url');
  const { inspect } = require('node:util');
  const { register } = require('node:module');
  const exit = process.exit.bind(process);
  const request = JSON.parse(await require('node:stream/consumers').text(process.stdin));
  const { role, file, context, iterward } = request;

  // The first reply stands. Work that the hook did not await then gets a moment to finish.
  const graceMs = 2000;
  let replied = false;
  const reply = (value) => {
    if (replied) return;
    replied = true;
    fs.writeFileSync(request.reply, JSON.stringify(value));
    setTimeout(exit, graceMs, 0).unref();
  };
  const threw = (thrown) => {
    const place = String(thrown?.stack).split('\n').find((line) => /^\s+at /.test(line) && !/node:|data:|\[eval\]/.test(line));
    reply({ failure: `threw ${thrown instanceof Error ? thrown : inspect(thrown)}${place ? ` (${place.trim()})` : ''}` });
  };
  if (!register) return reply({ failure: `needs Node.js 20.6 or later, and this is ${process.version}` });
  process.on('uncaughtException', threw);
  process.setSourceMapsEnabled(true);

  // A load hook, unlike a bundle, leaves each module its own import.meta.url.
  // TypeScript that is imported only at call time is compiled on request; compile.go has the other side.
  const url = (path) => pathToFileURL(fs.realpathSync(path)).href;
  const sources = Object.fromEntries(Object.entries(request.sources).map(([path, source]) => [url(path), source]));
  const loader = `import fs from 'node:fs';
    import { fileURLToPath } from 'node:url';
    const { sources, dir } = ${JSON.stringify({ sources, dir: request.dir })};
    const compile = (path) => {
      const done = fs.openSync(dir + '/done', 'r');
      fs.appendFileSync(dir + '/ask', JSON.stringify(path) + '\\n');
      fs.readSync(done, Buffer.alloc(1));
      fs.closeSync(done);
      const { source, failure } = JSON.parse(fs.readFileSync(dir + '/compiled', 'utf8'));
      fs.unlinkSync(dir + '/compiled');
      if (failure) throw new Error(failure);
      return source;
    };
    export const load = (url, context, next) => {
      const typeScript = url.startsWith('file:') && /[.]m?ts$/.test(fileURLToPath(url));
      const source = sources[url] ?? (typeScript ? compile(fileURLToPath(url)) : undefined);
      return source === undefined ? next(url, context) : { format: 'module', source, shortCircuit: true };
    };`;
  register(`data:text/javascript;base64,${Buffer.from(loader).toString('base64')}`);

  const lines = (value, what) => {
    if (value == null || (iterward && (!value || value === true))) return [];
    if (Array.isArray(value)) return value.map((line) => (typeof line === 'string' ? line : inspect(line)));
    reply({ failure: `returned ${inspect(value)} as its ${what}, which must be a list of lines` });
  };
  const verdict = (result) => {
    if (role === 'answer check') return {};
    if (role === 'entry check') return { errors: lines(result, 'errors') };
    if (result != null && (typeof result !== 'object' || Array.isArray(result))) {
      // Iterward reads this as no status and no errors. Lines in a bare list must not let a document through a gate, though.
      if (iterward && (context.event === 'result' || !Array.isArray(result) || result.length === 0)) return {};
      return { failure: `returned ${inspect(result)}; it must return ${role === 'guard' ? '{ status } or { errors }' : '{ errors, warnings }'}` };
    }
    const errors = lines(result?.errors, 'errors');
    if (iterward) return { status: typeof result?.status === 'string' ? result.status : '', errors };
    return { status: String(result?.status ?? ''), errors, warnings: lines(result?.warnings, 'warnings') };
  };
  // On the way into a node, Iterward takes what is thrown as the errors, and each of their lines as one.
  const onEntry = async (call) => {
    const result = await call().catch((thrown) => ({ errors: [(thrown instanceof Error && thrown.message) || String(thrown)] }));
    return { ...result, errors: result.errors?.flatMap((error) => error.split('\n')) };
  };
  try {
    const hook = (await import(url(request.module)))[request.export];
    if (typeof hook !== 'function') return reply({ failure: 'is not a function' });
    const call = async () => verdict(await (role === 'guard' ? hook(file, context) : hook(context)));
    reply(await (iterward && (role === 'entry check' || context.event === 'enter') ? onEntry(call) : call()));
  } catch (thrown) {
    threw(thrown);
  }
})();
