import { child, describePath, type Field, hasGeneration, isKey } from './fields.ts'
import type { CountSignal, Health, PhaseSignal } from './find-health.ts'
import type { StatusFields } from './find-status.ts'
import {
  block,
  index,
  itemName,
  joined,
  listOf,
  loopOver,
  quote,
  read,
  script,
  splitAtLoop,
  table,
  tableKey,
  type Written,
  when,
} from './lua-text.ts'
import type { Resource } from './resource.ts'
import { conditionPart, type Freshness, type Part } from './write-conditions.ts'

const phaseComments: Record<PhaseSignal['source'], string | undefined> = {
  certain: undefined,
  sample: '-- Guess: the controller may have other healthy values.',
  usual: '-- Guess: no healthy value was at hand, so these are the usual ones.',
}

function phasePart({ field, good, source }: PhaseSignal, value: string): Part {
  const [first] = good
  const values = good.map(String)
  const part = {
    comment: phaseComments[source],
    note: `\`${describePath(field.path)}\` is ${values.map((value) => `\`${value}\``).join(' or ')}`,
  }
  if (good.length === 1)
    return { ...part, tests: [`${value} == ${typeof first === 'string' ? quote(first) : first}`] }
  const definitions = table(
    'local healthy = ',
    values.map((value) => `${tableKey(value)} = true`),
  )
  return {
    ...part,
    comment: undefined,
    definitions: [...when(part.comment, part.comment ?? ''), ...definitions],
    tests: [`healthy[${value}] == true`],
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

/** An object from an API server has a generation, but one written by hand should get an answer too. */
const lacksGeneration = ({ root }: Resource): boolean =>
  root.values.length > 0 && child(child(root, 'metadata'), 'generation').values.length === 0

function freshnessOf({ conditions }: Health, fields: StatusFields, resource: Resource): Freshness {
  if (fields.generation || !conditions || !hasGeneration(conditions.field)) return 'unchecked'
  return lacksGeneration(resource) ? 'checked-if-known' : 'checked'
}

function writeOpening({ count, ...others }: Health, fields: StatusFields, resource: Resource): string[] {
  const current =
    fields.generation === 'digits' ? 'tostring(obj.metadata.generation)' : 'obj.metadata.generation'
  const isStale = `${lacksGeneration(resource) ? 'obj.metadata.generation and ' : ''}status.observedGeneration ~= ${current}`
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
  const valueAt = ({ path }: Field): string =>
    loop ? read(entry, splitAtLoop(path).rest.filter(isKey)) : read('status', path.slice(1).filter(isKey))
  const freshness = freshnessOf(health, fields, resource)
  const parts = [
    phase && phasePart(phase, valueAt(phase.field)),
    conditions && conditionPart(conditions, valueAt(conditions.field), freshness),
    count && countPart(count),
  ].filter((part) => part !== undefined)

  const tests = parts.flatMap((part) => part.tests)
  const alone = loop || parts.length > 1 ? undefined : parts[0]?.alone
  const collection = read('status', keys)
  const verdict = loop
    ? [
        ...loopOver(`_, ${entry}`, loop, collection, [
          ...joined('local isHealthy =', 'and', tests),
          ...block('if not isHealthy then', ['return false']),
        ]),
        `return next(${collection} or {}) ~= nil`,
      ]
    : (alone?.verdict ?? joined('return', 'and', tests))
  const body = [
    ...writeOpening(health, fields, resource),
    ...parts.flatMap(({ locals = [] }) => locals),
    ...parts.flatMap(({ comment }) => comment ?? []),
    ...verdict,
  ]
  const scope = loop && conditions ? ` in every entry of \`status.${keys.join('.')}\`` : ''
  const currency = fields.generation || freshness !== 'unchecked' ? ', for the current generation' : ''
  return {
    script: script(
      ...(alone ? [alone] : parts).map(({ definitions = [] }) => definitions),
      block('function InterpretHealth(obj)', body),
    ),
    note: `Healthy when ${parts.map(({ note }) => note).join(', and ')}${scope}${currency}.`,
  }
}
