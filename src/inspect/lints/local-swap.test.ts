import { faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('local-swap')
const plain = { object: widget() }
const around = (statement) => `
  function ReflectStatus(obj)
    local a, b, t = 1, 2, { x = 0 }
    ${statement}
    return { a = a, b = b, x = t.x }
  end`

faulty('two locals are swapped', around('a, b = b, a'), plain, {
  marks: 'a, b = b, a',
  fix: '  local oldA = a\n  a, b = b, oldA\n',
  mendsResult: { status: { a: 2, b: 1 } },
})
faulty('a later expression reads the first', around('a, b = b, a + b'), plain, {
  marks: 'a, b = b, a + b',
  fix: 'oldA + b',
  mendsResult: { status: { a: 2, b: 3 } },
})
faulty('a local moves into a table', around('a, t.x = b, a'), plain, {
  marks: 'a, t.x = b, a',
  fix: 'b, oldA',
  mendsResult: { status: { a: 2, x: 1 } },
})

sound('an order in which nothing is lost', around('a, b = a + b, b + 1'), plain)
sound('new locals', around('local a, b = b, a'), plain)
sound('table fields', around('t.x, t.y = t.y, t.x'), plain)
sound('the results of one call', around('a, b = unpack({ b, a })'), plain)
sound('the locals of an outer function', around('local function swap() a, b = b, a end swap()'), plain)
