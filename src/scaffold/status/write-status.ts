import { generationAnnotation } from '../../karmada/chain/kinds.ts'
import type { Field } from '../../resource/field.ts'
import { hasFaultStem, soundsFailed, soundsFinished, soundsUnderway } from '../../resource/vocabulary.ts'
import { type Choices, IGNORE, type Written } from '../decisions.ts'
import { allNamed, isItem, isRequired } from '../fields.ts'
import { conditionTypes, isSeenTrue } from '../health/conditions.ts'
import { chosenValues } from '../health/phases.ts'
import type { Kind } from '../kind.ts'
import { block, paragraphs, quote, script, tableKey, when } from '../lua/text.ts'
import { findMerges, isAmount, type Leaf, leavesOf, type Merge } from './merges.ts'

const REFLECT_STATUS = `function ReflectStatus(obj)
  local status = obj.status or {}
  local annotations = obj.metadata.annotations or {}
  status.generation = obj.metadata.generation
  status.resourceTemplateGeneration =
    tonumber(annotations[${quote(generationAnnotation)}] or "")
  return status
end
`

export function writeReflectStatus({ generation, hasStatusSubresource }: Kind): Written {
  if (!hasStatusSubresource) return { note: 'Nothing aggregates what it would report.' }
  if (!generation)
    return { note: 'Karmada passes on the whole status, which is all that AggregateStatus needs.' }
  return {
    script: REFLECT_STATUS,
    note: 'Adds the generations, by which AggregateStatus tells whether a cluster has caught up.',
  }
}

const luaTable = (entries: string[]): string => (entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}')

/** The types that are news if one cluster has them. `Progressing` is not, where it is True as a rule. */
function heldAnywhere(list: Field, kind: Kind): string[] {
  const types = conditionTypes(list, kind)
  const isNews = (type: string): boolean =>
    soundsFailed(type) ||
    (soundsUnderway(type) && !isSeenTrue(list, type)) ||
    (type === 'Running' && types.some(soundsFinished))
  return types.filter((type) => !hasFaultStem(type) && isNews(type))
}

function callFor(
  { field, decision: { chosen } }: Leaf,
  members: string,
  kind: Kind,
  choices: Choices,
): string {
  const args = [members, quote(field.key)]
  if (chosen === 'worst')
    args.push(
      luaTable(
        chosenValues(field, kind, choices).good.map((value, index) => `${tableKey(value)} = ${index + 1}`),
      ),
    )
  if (chosen === 'byType')
    args.push(luaTable(heldAnywhere(field, kind).map((type) => `${tableKey(type)} = true`)))
  return `${chosen === 'sum' && isAmount(field) ? 'sumAmounts' : chosen}(${args.join(', ')})`
}

/** The lines of a table after `before`. The CRD refuses one that lacks a required key, so that is withheld. */
function tableOf(before: string, entries: string[], fields: Field[]): string[] {
  const required = fields.filter(isRequired).map(({ key }) => quote(key))
  return required.length > 0
    ? block(`${before}ifComplete(${luaTable(required)}, {`, entries, '})')
    : block(`${before}{`, entries, '}')
}

function entriesFor(merges: Merge[], members: string, kind: Kind, choices: Choices): string[] {
  return merges.flatMap((merge) => {
    const key = tableKey(merge.field.key)
    if (!merge.parts)
      return when(merge.decision.chosen !== IGNORE, `${key} = ${callFor(merge, members, kind, choices)},`)
    const [value] = merge.parts
    const isMap = value?.parts !== undefined && isItem(value.field)
    const parts = isMap ? value.parts : merge.parts
    const body = tableOf(
      'return ',
      entriesFor(parts, 'parts', kind, choices),
      parts.map(({ field }) => field),
    )
    return block(
      `${key} = ${isMap ? 'perKey' : 'within'}(${members}, ${quote(merge.field.key)}, function(parts)`,
      body,
      'end),',
    )
  })
}

export function writeAggregateStatus(kind: Kind, choices: Choices): Written {
  const { status, generation } = kind
  if (!kind.hasStatusSubresource)
    return { note: 'The CRD has no status subresource, so Karmada cannot write a status to the template.' }
  const merges = status.hasFreeKeys ? [] : findMerges(status, kind, choices)
  const decisions = leavesOf(merges).map(({ decision }) => decision)
  const observed = generation ? [status.child('observedGeneration')] : []
  const merged = [
    ...leavesOf(merges).flatMap(({ field, decision }) => (decision.chosen === IGNORE ? [] : field)),
    ...observed,
  ]
  if (merged.length === 0)
    return { note: "There is nothing to combine, so the template's status is left alone.", decisions }

  const entries = [
    ...entriesFor(merges, 'members', kind, choices),
    ...when(
      generation,
      `observedGeneration = ${generation === 'digits' ? 'observed and tostring(observed)' : 'observed'},`,
    ),
  ]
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
      ...tableOf('obj.status = ', entries, [...merges.map(({ field }) => field), ...observed]),
      'return obj',
    ],
  )
  return {
    script: script(block('function AggregateStatus(obj, items)', body)),
    note: `Combines ${allNamed(merged)}.`,
    decisions,
  }
}
