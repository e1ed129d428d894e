-- Edits a loop through Neovim's own client. An error ends this script, and the test then makes Neovim fail.

local function await(what, holds)
  assert(vim.wait(30000, holds, 5), 'timed out waiting for ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get()))
end

local function text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), '\n')
end

local function has(piece, buffer)
  return text(buffer):find(piece, 1, true) ~= nil
end

local function go_to(pattern)
  vim.cmd('normal! gg0')
  assert(vim.fn.search(pattern, 'c') > 0, 'there is no ' .. pattern)
end

-- Waits until the diagnostics of the current buffer underline exactly these words.
local function await_underlined(want)
  await('diagnostics at "' .. want .. '"', function()
    return want == table.concat(vim.tbl_map(function(d)
      return vim.fn.getline(d.lnum + 1):sub(d.col + 1, d.end_col)
    end, vim.diagnostic.get(0)), ' ')
  end)
end

local function ask(method)
  local answers = vim.lsp.buf_request_sync(0, method, vim.lsp.util.make_position_params(0, 'utf-16'), 30000)
  return select(2, next(answers)).result
end

-- Opens the code actions, and picks the first one whose title has those words.
local function act(words)
  vim.ui.select = function(items, options, choose)
    for _, item in ipairs(items) do
      if options.format_item(item):find(words, 1, true) then
        return choose(item)
      end
    end
    error('no action has ' .. words .. ': ' .. vim.inspect(items))
  end
  vim.lsp.buf.code_action()
end

-- The loop is saved as on Windows, with a byte order mark and CRLF.
vim.fn.writefile({ '😀 漢字 {{nodes.look.stdout}}' }, 'write.md')
vim.fn.writefile(vim.tbl_map(function(line) return line .. '\r' end, {
  '\239\187\191name: ship',
  'entry: look',
  'defaults: { on_error: park }',
  'nodes:',
  '  look: { type: command, cmd: "echo 😀漢字😀", next: wrte }',
  '  write:',
  '    type: prompt',
  '    agent: claude',
  '    prompt_file: write.md',
  '    next: done',
  '  done: { type: stop }',
}), 'ship.loop.yaml')
vim.cmd('edit ship.loop.yaml')
await_underlined('wrte')

go_to('wrte')
act('write')
await('the quick fix', function() return has('😀", next: write }') end)
await_underlined('')

go_to('next: write')
assert(ask('textDocument/hover').contents.value:find('^next: '), 'there is no help for next')
go_to('next: wr\\zsite')
assert(ask('textDocument/completion').items[1].label == 'write', 'wr does not complete to write')
vim.lsp.buf.definition()
await('the jump to the definition', function() return vim.fn.getline('.') == '  write:' end)
vim.lsp.buf.document_symbol()
await('the symbols', function() return #vim.fn.getloclist(0) + #vim.fn.getqflist() == 3 end)
vim.cmd('lclose | cclose')

go_to('look:')
vim.lsp.buf.rename('見る')
await('the rename', function() return has('entry: 見る') end)
vim.cmd('silent wall')
assert(vim.fn.readfile('write.md')[1] == '😀 漢字 {{nodes.見る.stdout}}', 'the prompt was not renamed')
assert(vim.fn.readfile('ship.loop.yaml', 'b')[2] == 'entry: 見る\r', 'the line endings changed')

vim.fn.delete('write.md')
vim.cmd('silent! bwipeout! write.md')
await_underlined('write.md')
go_to('write.md')
act('Create the prompt file')
await('the new file', function() return vim.fn.filereadable('write.md') == 1 end)
if vim.fn.has('nvim-0.9') == 1 then -- Older versions cannot be asked to show a file.
  await('the new buffer', function() return vim.fn.expand('%:t') == 'write.md' end)
  vim.cmd('buffer ship.loop.yaml')
end

go_to('prompt_file')
vim.api.nvim_set_current_line('    prompt: Say 😀.')
vim.cmd('let &undolevels = &undolevels') -- This ends the undo step, as a key would.
await_underlined('')
act('Extract the prompt')
await('the extraction', function() return has('prompt_file: prompts/write.md') end)
assert(vim.fn.readfile('prompts/write.md')[1] == 'Say 😀.', 'the new file lacks the prompt')
vim.cmd('undo')
assert(has('prompt: Say 😀.'), 'one undo does not take the extraction back')

print('all steps passed')
vim.cmd('quitall!')
