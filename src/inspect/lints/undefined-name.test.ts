import { expect, test } from 'vitest'
import { faultsOf, inspectionOf, inspectScript, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('undefined-name')
const plain = { object: widget() }
const rarely = (expression, top = '') => `${top}
function GetReplicas(obj)
  local replicas, text = 1, "2"
  if obj.spec.rare then replicas = ${expression} end
  return replicas
end`

faulty('a misspelt local, used twice', rarely('replcas + replcas'), plain, {
  marks: 'replcas',
  says: 'did you mean `replicas`?',
  fix: 'replicas + replicas',
})
faulty('kube without require', rarely('kube.getResourceQuantity(text)'), plain, {
  marks: 'kube',
  fix: 'local kube = require("kube")\n\nfunction',
})
faulty('a misspelt kube function', rarely('k.getResourceQuantty(text)', 'local k = require "kube"'), plain, {
  marks: 'k.getResourceQuantty',
  fix: 'k.getResourceQuantity(',
})
faulty('a function of Lua 5.3', rarely('table.unpack({ 2 })'), plain, {
  marks: 'table.unpack',
  fix: '= unpack({ 2 })',
})
faulty('a member that os lacks', rarely('os.getenv("N")'), plain, { marks: 'os.getenv' })
faulty('a refused method', rarely('#text:rep(2)'), plain, { marks: 'text:rep', says: 'raises an error' })
faulty('a method from another language', rarely('#text:split(",")'), plain, {
  marks: 'text:split',
  says: 'no `string.split`',
})
faulty('a refused global', rarely('#setmetatable({}, {})'), plain, { marks: 'setmetatable' })
faulty('a missing library', rarely('utf8.len(text)'), plain, { marks: 'utf8' })
faulty('a missing module', rarely('require("json").decode(text)'), plain, { marks: '"json"' })
faulty('null for nil', rarely('text == null and 1 or 2'), plain, { marks: 'null', fix: 'text == nil' })

faulty(
  'a local is used outside its block',
  `
  function GetReplicas(obj)
    if obj.spec.replicas then
      local wanted = obj.spec.replicas
    end
    return wanted or 1
  end`,
  plain,
  { marks: 'wanted' },
)

faulty(
  'a probe runs into the same typo',
  `
  local function none() return {} end
  function ReflectStatus(obj)
    if obj.status == nil then return noen() end
    return obj.status
  end`,
  { object: widget({ status: { phase: 'Serving' } }) },
  { marks: 'noen', fix: 'return none()' },
)

sound(
  'names that the script provides, or only tests for',
  `
  local unpack = table.unpack or unpack
  function string.trim(text) return text:match("^%s*(.-)%s*$") end
  local Counter = { rep = function(self, n) return n end }
  function Counter:twice(n) return 2 * self:rep(n) end
  local function count(...) return arg.n end
  function GetReplicas(obj)
    local string = { gsub = 1 }
    return Counter:twice(#(" a "):trim()) + count(unpack({ 1 })) + string.gsub + later()
  end
  function later() return 0 end`,
  plain,
)

test('thousands of undefined names give the first 50, without a search for each', async () => {
  const lines = Array.from({ length: 6000 }, (_, i) => `set${i} = unset${i} + string.lacks${i}`)
  const script = `function GetReplicas(obj)\n${lines.join('\n')}\nreturn 1\nend`

  expect((await inspectScript(inspectionOf(script))).findings.length).toBe(50)
})
