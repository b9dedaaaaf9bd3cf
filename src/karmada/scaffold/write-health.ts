import { child, describePath, type Field, isKey, itemsOf } from './fields.ts'
import type { ConditionSignal, CountSignal, Health, PhaseSignal } from './find-health.ts'
import { hasGeneration, type StatusFields } from './find-status.ts'
import {
  block,
  index,
  itemName,
  listOf,
  loopOver,
  quote,
  read,
  returnAll,
  script,
  splitAtLoop,
  table,
  tableKey,
  type Written,
  when,
} from './lua-text.ts'
import type { Resource } from './resource.ts'

/** What one signal adds to the script. */
interface Part {
  definitions?: string[]
  locals?: string[]
  comment?: string
  tests: string[]
  note: string
}

type Reader = (field: Field) => string

function conditionPart(signal: ConditionSignal, valueAt: Reader, checksGeneration: boolean): Part {
  const { field, required, forbidden, isGuess } = signal
  const list = valueAt(field)
  const isTrue = (type: string): string =>
    `isTrue(${[list, quote(type), ...when(checksGeneration, 'obj.metadata.generation')].join(', ')})`
  const hasBooleans = child(itemsOf(field), 'status').values.some((status) => typeof status === 'boolean')
  const holds = hasBooleans
    ? '(condition.status == "True" or condition.status == true)'
    : 'condition.status == "True"'
  const answer = checksGeneration
    ? [
        '-- A condition written for an older spec says nothing about this one.',
        'return (condition.observedGeneration or generation) == generation',
      ]
    : ['return true']
  const search = block(`if condition.type == conditionType and ${holds} then`, answer)
  const anyOf = (types: string[]): string =>
    types.length > 1 ? `(${types.map(isTrue).join(' or ')})` : isTrue(types[0] ?? '')
  const wanted = required.map((types) => types.map((type) => `\`${type}\``).join(' or '))
  return {
    definitions: block(
      `local function isTrue(conditions, conditionType${checksGeneration ? ', generation' : ''})`,
      [...block('for _, condition in ipairs(conditions or {}) do', search), 'return false'],
    ),
    comment: isGuess
      ? "-- Guess: check these condition types against the controller's documentation."
      : undefined,
    tests: [
      ...when(required.length === 0, `${list} ~= nil`),
      ...required.map(anyOf),
      ...forbidden.map((type) => `not ${isTrue(type)}`),
    ],
    note: [
      ...when(wanted.length > 0, `the condition ${wanted.join(' and ')} is True`),
      ...when(forbidden.length > 0, `${forbidden.map((type) => `\`${type}\``).join(' or ')} is not True`),
    ].join(', and '),
  }
}

const phaseComments: Record<PhaseSignal['source'], string | undefined> = {
  certain: undefined,
  sample: '-- Guess: the controller may have other healthy values.',
  usual: '-- Guess: no healthy value was at hand, so these are the usual ones.',
}

function phasePart({ field, good, source }: PhaseSignal, valueAt: Reader): Part {
  const [first] = good
  const values = good.map(String)
  const part = {
    comment: phaseComments[source],
    note: `\`${describePath(field.path)}\` is ${values.map((value) => `\`${value}\``).join(' or ')}`,
  }
  if (good.length === 1)
    return { ...part, tests: [`${valueAt(field)} == ${typeof first === 'string' ? quote(first) : first}`] }
  const definitions = table(
    'local healthy = ',
    values.map((value) => `${tableKey(value)} = true`),
  )
  return {
    ...part,
    comment: undefined,
    definitions: [...when(part.comment, part.comment ?? ''), ...definitions],
    tests: [`healthy[${valueAt(field)}] == true`],
  }
}

function countPart({ counts, wanted }: CountSignal): Part {
  const isOwn = typeof wanted === 'string'
  return {
    locals: [
      `local wanted = ${isOwn ? `${index('status', wanted)} or 0` : `${read('obj', wanted.keys)} or ${wanted.fallback}`}`,
    ],
    tests: counts.map((key) => `(${index('status', key)} or 0) >= wanted`),
    note: `${listOf(counts)} ${counts.length > 1 ? 'reach' : 'reaches'} \`${isOwn ? `status.${wanted}` : wanted.keys.join('.')}\``,
  }
}

function writeOpening({ count, ...others }: Health, fields: StatusFields, { root }: Resource): string[] {
  const current =
    fields.generation === 'digits' ? 'tostring(obj.metadata.generation)' : 'obj.metadata.generation'
  // An object from an API server has a generation, but one written by hand should get an answer too.
  const lacksGeneration =
    root.values.length > 0 && child(child(root, 'metadata'), 'generation').values.length === 0
  const isStale = `${lacksGeneration ? 'obj.metadata.generation and ' : ''}status.observedGeneration ~= ${current}`
  // Counts alone would hold for an object with no status and nothing wanted.
  const onlyCounts = count && !others.conditions && !others.phase
  const refusals = [...when(onlyCounts, 'status == nil'), ...when(fields.generation, isStale)]
  return [
    `local status = obj.status${onlyCounts ? '' : ' or {}'}`,
    ...when(refusals.length > 0, ...block(`if ${refusals.join(' or ')} then`, ['return false'])),
  ]
}

export function writeInterpretHealth(
  health: Health | undefined,
  fields: StatusFields,
  resource: Resource,
): Written {
  if (!health) {
    const cause =
      resource.status.values.length > 0 || resource.status.schema
        ? 'The status has no ready condition, phase or ready count'
        : 'There is no status to go by (paste an object from a running cluster, or the CRD)'
    return { note: `${cause}, so Karmada counts the object as healthy.` }
  }
  const { conditions, phase, count } = health
  const { keys, loop } = splitAtLoop((conditions ?? phase)?.field.path.slice(1) ?? [])
  const entry = itemName(keys.at(-1) ?? '')
  const valueAt: Reader = ({ path }) =>
    loop ? read(entry, splitAtLoop(path).rest.filter(isKey)) : read('status', path.slice(1).filter(isKey))
  const checksGeneration = !fields.generation && conditions !== undefined && hasGeneration(conditions.field)
  const parts = [
    phase && phasePart(phase, valueAt),
    conditions && conditionPart(conditions, valueAt, checksGeneration),
    count && countPart(count),
  ].filter((part) => part !== undefined)

  const tests = parts.flatMap((part) => part.tests)
  const collection = read('status', keys)
  const verdict = loop
    ? [
        ...loopOver(`_, ${entry}`, loop, collection, [
          ...returnAll(tests).map((line) => line.replace(/^return/, 'local isHealthy =')),
          ...block('if not isHealthy then', ['return false']),
        ]),
        `return next(${collection} or {}) ~= nil`,
      ]
    : returnAll(tests)
  const body = [
    ...writeOpening(health, fields, resource),
    ...parts.flatMap(({ locals = [] }) => locals),
    ...parts.flatMap(({ comment }) => comment ?? []),
    ...verdict,
  ]
  const scope = loop && conditions ? ` in every entry of \`status.${keys.join('.')}\`` : ''
  const freshness = fields.generation || checksGeneration ? ', for the current generation' : ''
  return {
    script: script(
      ...parts.map(({ definitions = [] }) => definitions),
      block('function InterpretHealth(obj)', body),
    ),
    note: `Healthy when ${parts.map(({ note }) => note).join(', and ')}${scope}${freshness}.`,
  }
}
