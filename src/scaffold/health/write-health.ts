import { isKey } from '../fields.ts'
import { block, itemName, joined, loopOver, read, script, splitAtLoop, when } from '../lua-text.ts'
import type { Check } from './checks.ts'

/** What runs on a schedule has no status until its first run, and is none the worse. */
export function healthScript(checks: Check[], isScheduled = false): string | undefined {
  if (checks.length === 0) return undefined
  const tests = when(!isScheduled && !checks.some(({ needsField }) => needsField), 'next(status) ~= nil')
  const lists = new Map<string, Check[]>()
  for (const check of checks) {
    const { keys, loop } = splitAtLoop(check.field.path.slice(1))
    const value = read('status', keys)
    if (loop) lists.set(value, [...(lists.get(value) ?? []), check])
    else tests.push(check.test(value))
  }

  const hasEvidence = checks.some(({ needsField, field }) => needsField && field.path.every(isKey))
  const loops = [...lists].flatMap(([list, inner]) => {
    const { keys, loop = '' } = splitAtLoop(inner[0]?.field.path ?? [])
    const entry = itemName(keys.at(-1) ?? '')
    const each = inner.map(({ field, test }) => test(read(entry, splitAtLoop(field.path).rest.filter(isKey))))
    if (!hasEvidence && inner.some(({ needsField }) => needsField)) tests.push(`next(${list} or {}) ~= nil`)
    const refusal = block('if not healthy then', ['return false'])
    return loopOver(`_, ${entry}`, loop, list, [...joined('local healthy =', 'and', each), ...refusal])
  })
  const body = [
    'local status = obj.status or {}',
    ...new Set(checks.flatMap(({ local }) => local ?? [])),
    "-- Guess: check these signs against the controller's documentation.",
    ...loops,
    ...joined('return', 'and', tests.length > 0 ? tests : ['true']),
  ]
  return script(block('function InterpretHealth(obj)', body))
}
