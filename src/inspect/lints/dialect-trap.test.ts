import { soundCustomization, twinsOf } from '../testing/customizations.ts'
import { widget } from '../testing/scripts.ts'

const faulty = twinsOf('dialect-trap')
const reflecting = (body) => `
  function ReflectStatus(obj)
    local status, result = obj.status or {}, {}
    local text = status.text or ""
    ${body}
    return result
  end`

for (const [name, body, twin, expected] of [
  [
    'a match through an alias',
    'local match = string.match\n result.n = tostring(match(text, "%d+"))',
    [/tostring\((.*)\)/, 'tostring(($1))'],
    { fixes: true },
  ],
  [
    'a match from a helper',
    'local function major(s) return s:match("^v(%d+)") end\n result.n = tonumber(major(text))',
    [/return (s:match.*\)) end/, 'return ($1) end'],
  ],
  [
    'a match that is inserted',
    'result.all = {}\n table.insert(result.all, text:match("%a+"))',
    ['text:match("%a+")', 'text:match("%a+") or ""'],
  ],
  [
    'a hyphen after a range',
    'local NAME = "^[a-z0-9-.]+$"\n result.ok = text:find(NAME) ~= nil',
    ['-.]', '.-]'],
    { fixes: true },
  ],
  ['a hyphen before a class', 'result.ok = text:find("^x" .. "[_-%w]") ~= nil', ['_-%w', '-_%w']],
  [
    'a frontier in a list of patterns',
    'for _, each in ipairs({ "%f[%w]up" }) do result.ok = text:find(each) end',
    ['%f[%w]', ''],
  ],
  ['a date letter', 'result.day = os.date("!%D", status.at or 0)', ['%D', '%F'], { fixes: true }],
  [
    'an iterator called by hand',
    'local words = text:gmatch("%a+")\n result.first = words()',
    [/local words[\s\S]*words\(\)/, 'for word in text:gmatch("%a+") do result.last = word end'],
  ],
  [
    'an iterator kept in a local',
    'local words = string.gmatch(text, "%a+")\n for word in words do result.last = word end',
    [/local words(.*\s+for word in words)/, 'local words, state$1, state'],
  ],
  [
    'a lone number that is joined',
    'result.ports = table.concat({ status.port or 80 }, ",")',
    [/= (table.*)/, '= "" .. $1'],
    { fixes: true },
  ],
  [
    'a field that is given a local',
    'local size\n size, result.text = tostring(1), text\n result.size = size',
    ['size, result.text = tostring(1), text', 'result.text, size = text, tostring(1)'],
  ],
  [
    'the last parameter is given a call in parentheses',
    'local function word(s) s = (s:match("%a+")) return s end\n result.word = word(text)',
    ['s = (', 'local s = ('],
  ],
  [
    'a bare local after a nil',
    'local function f(s) local n = 0\n n = s.size or nil\n local why\n return why or n end\n result.n = f(status)',
    [' or nil', ''],
    { fixes: true },
  ],
  [
    'a test for nil after a nil',
    'local function f(s) local n = tonumber(s.size or 0) or nil\n return n == nil end\n result.n = f(status)',
    [' or nil', ''],
    { fixes: true },
  ],
  [
    'next without a start',
    'for key in next, { a = 1 } do result.last = key end',
    ['next, { a = 1 }', 'pairs({ a = 1 })'],
    { fixes: true },
  ],
  [
    'a closure that a break leaves open',
    'local get = tostring\n for i = 1, 2 do if i == 2 then local n = i\n get = function() return n end break end end\n result.n = get(1)',
    ['if i == 2 then local n = i', 'local n = i if i == 2 then'],
  ],
  [
    'a loop that starts with break',
    'result.text = text for _ in pairs(status) do break end',
    ['do break', 'do result.any = true break'],
  ],
  [
    'a constant test first in a loop',
    'for _, each in ipairs({ 1 }) do\n if false then result.n = each end end',
    ['if false', 'if status.debug'],
  ],
]) {
  faulty(name, reflecting(body), twin, expected)
}

faulty('an exponent in a sample', reflecting('result.rate = tonumber(text)'), ['tonumber(text)', 'text'], {
  objects: [widget({ status: { text: '1e3' } })],
})

soundCustomization(
  'patterns that only resemble the traps',
  reflecting(`result.trimmed = tostring(text:match("^%s*(.-)%s*$"))
    if text:find("^%d+") then result.n = tonumber(text:match("^%d+")) end
    if not text:find("e") then return result end
    result.power = tonumber(text:match("e(.*)"))
    result.plain = text:find("[%w-_]%f", 1, true)
    result.name = text:match("^[-%w][%w%-_][a-z%d-]%%f")
    result.rate = tonumber(text)
    result.joined = table.concat({ text }, ",")`),
  { objects: [widget({ status: { text: '1.5e3', hash: '12e4' } })] },
)
