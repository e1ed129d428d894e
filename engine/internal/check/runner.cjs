// Calls one hook: the request comes on stdin, and the reply goes to the file that it names.
(async () => {
  const fs = require('node:fs');
  const { pathToFileURL } = require('node:url');
  const { inspect } = require('node:util');
  const { register } = require('node:module');
  const exit = process.exit.bind(process);
  const request = JSON.parse(await require('node:stream/consumers').text(process.stdin));
  const reply = (value) => {
    fs.writeFileSync(request.reply, JSON.stringify(value));
    exit(0);
  };
  const threw = (thrown) => {
    const place = String(thrown?.stack).split('\n').find((line) => /^\s+at /.test(line) && !/node:|\[eval\]/.test(line));
    reply({ failure: `threw ${thrown instanceof Error ? thrown : inspect(thrown)}${place ? ` (${place.trim()})` : ''}` });
  };
  if (!register) reply({ failure: `needs Node.js 20.6 or later, and this is ${process.version}` });
  process.on('uncaughtException', threw);
  process.setSourceMapsEnabled(true);

  // A load hook, unlike a bundle, leaves each module its own import.meta.url.
  const url = (path) => pathToFileURL(fs.realpathSync(path)).href;
  const sources = Object.fromEntries(Object.entries(request.sources).map(([path, source]) => [url(path), source]));
  const loader = `const sources = ${JSON.stringify(sources)};
    export const load = (url, context, next) =>
      url in sources ? { format: 'module', source: sources[url], shortCircuit: true } : next(url, context);`;
  if (Object.keys(sources).length > 0) register(`data:text/javascript;base64,${Buffer.from(loader).toString('base64')}`);

  const lines = (value, what) => {
    if (value != null && !Array.isArray(value)) reply({ failure: `returned ${inspect(value)} as its ${what}, which must be a list of lines` });
    return (value ?? []).map((line) => (typeof line === 'string' ? line : inspect(line)));
  };
  try {
    const hook = (await import(url(request.module)))[request.export];
    if (typeof hook !== 'function') reply({ failure: 'is not a function' });
    const { role, file, context } = request;
    const result = await (role === 'guard' ? hook(file, context) : hook(context));
    if (role === 'answer check') reply({});
    if (role === 'entry check') reply({ errors: lines(result, 'errors') });
    if (result != null && (typeof result !== 'object' || Array.isArray(result))) {
      reply({ failure: `returned ${inspect(result)}; it must return ${role === 'guard' ? '{ status } or { errors }' : '{ errors, warnings }'}` });
    }
    reply({ status: String(result?.status ?? ''), errors: lines(result?.errors, 'errors'), warnings: lines(result?.warnings, 'warnings') });
  } catch (thrown) {
    threw(thrown);
  }
})();
