import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import { listedAsCode } from '../../text/words.ts'
import { describePath, type Field, hasGenerations, isKey } from '../fields.ts'
import type { Health } from '../health/choose.ts'
import { conditionTypes, isSeenTrue } from '../health/conditions.ts'
import { block, paragraphs, quote, script, tableKey, type Written, when } from '../lua-text.ts'
import type { Resource } from '../resource.ts'
import { isBadWord, isUnderway, namesFault, phasesOf } from '../vocabulary.ts'
import { isAmount, isRequired, leavesOf, type Merge } from './merges.ts'

export function writeReflectStatus({ generation }: Resource): Written {
  if (!generation)
    return { note: 'Karmada passes on the whole status, which is all that AggregateStatus needs.' }
  const body = [
    'local status = obj.status or {}',
    'local annotations = obj.metadata.annotations or {}',
    'status.generation = obj.metadata.generation',
    'status.resourceTemplateGeneration =',
    `  tonumber(annotations[${quote(generationAnnotation)}] or "")`,
    'return status',
  ]
  return {
    script: script(block('function ReflectStatus(obj)', body)),
    note: 'Adds the generations, by which AggregateStatus tells whether a cluster has caught up.',
  }
}

const luaList = (values: readonly string[]): string => `{ ${values.map(quote).join(', ')} }`

const luaMap = (keys: readonly string[], valueAt: (index: number) => number | boolean): string =>
  keys.length > 0
    ? `{ ${keys.map((key, index) => `${tableKey(key)} = ${valueAt(index)}`).join(', ')} }`
    : '{}'

/** The types that are news if one cluster has them. `Progressing` is not, where it is True as a rule. */
const heldAnywhere = (list: Field, resource: Resource): string[] =>
  conditionTypes(list, resource).filter(
    (type) =>
      !namesFault(type) &&
      (isBadWord(type) ||
        (isUnderway(type) && !isSeenTrue(list, type)) ||
        (resource.isJob && type === 'Running')),
  )

export function writeAggregateStatus(merges: Merge[], { phases }: Health, resource: Resource): Written {
  const { status, generation, hasStatusSubresource } = resource
  if (!hasStatusSubresource)
    return { note: 'The CRD has no status subresource, so Karmada cannot write a status to the template.' }
  const merged = leavesOf(merges).filter(({ merging }) => merging !== 'none')
  if (merged.length === 0 && !generation)
    return { note: "There is nothing to combine, so the template's status is left alone." }

  function call({ field, merging }: Merge & { parts?: undefined }, members: string): string {
    const args = [members, quote(field.name)]
    if (merging === 'worst') {
      const good = phases.get(describePath(field.path)) ?? phasesOf(field, resource.isJob).good
      args.push(luaMap(good, (index) => index + 1))
    }
    if (merging === 'byType') args.push(luaMap(heldAnywhere(field, resource), () => true))
    const combined = `${merging === 'sum' && isAmount(field) ? 'sumAmounts' : merging}(${args.join(', ')})`
    // Each cluster counts generations for itself.
    return merging === 'byType' && hasGenerations(field) ? `withoutGenerations(${combined})` : combined
  }

  /** The lines of a table for `parent`, between `before` and `after`. The CRD refuses one without a required key. */
  function tableOf(
    parent: Field,
    parts: Merge[],
    members: string,
    before: string,
    more: string[] = [],
  ): string[] {
    const entries = parts.flatMap((merge): string[] => {
      const { field } = merge
      const key = tableKey(field.name)
      if (!merge.parts) return when(merge.merging !== 'none', `${key} = ${call(merge, members)},`)
      const [entry] = merge.parts
      const isMap = entry?.parts !== undefined && !isKey(entry.field.path.at(-1))
      const body = isMap
        ? tableOf(entry.field, entry.parts, 'parts', 'return ')
        : tableOf(field, merge.parts, 'parts', 'return ')
      return block(
        `${key} = ${isMap ? 'perKey' : 'within'}(${members}, ${quote(field.name)}, function(parts)`,
        body,
        'end),',
      )
    })
    const required = parts.filter(({ field }) => isRequired(field, parent)).map(({ field }) => field.name)
    const all = [
      ...required,
      ...when(
        more.length > 0 && parent.schema?.required?.includes('observedGeneration'),
        'observedGeneration',
      ),
    ]
    return all.length > 0
      ? block(`${before}ifComplete(${luaList(all)}, {`, [...entries, ...more], '})')
      : block(`${before}{`, [...entries, ...more], '}')
  }

  const observed = generation === 'digits' ? 'observed and tostring(observed)' : 'observed'
  const body = paragraphs(
    [
      'local members = {}',
      ...block('for i, item in ipairs(items or {}) do', ['members[i] = item.status or {}']),
    ],
    when(
      generation,
      'local observed = (obj.status or {}).observedGeneration',
      ...block('if caughtUp(members, obj.metadata.generation) then', ['observed = obj.metadata.generation']),
    ),
    [
      '-- Guess: each field is combined as its name suggests.',
      ...tableOf(
        status,
        merges,
        'members',
        'obj.status = ',
        when(generation, `observedGeneration = ${observed},`),
      ),
      'return obj',
    ],
  )
  const paths = [
    ...merged.map(({ field }) => describePath(field.path.slice(1))),
    ...when(generation, 'observedGeneration'),
  ]
  return {
    script: script(block('function AggregateStatus(obj, items)', body)),
    note: `Combines ${listedAsCode(paths, 6)}.`,
  }
}
