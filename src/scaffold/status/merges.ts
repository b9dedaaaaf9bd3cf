import { statusItemType, structOf } from '../../karmada/go-types/types.ts'
import type { Field } from '../../resource/field.ts'
import { countRole, isGenerationKey, soundsFailed } from '../../resource/vocabulary.ts'
import { type Choices, type Decision, decide, IGNORE } from '../decisions.ts'
import { idOf, isRequired, named, texts } from '../fields.ts'
import { isAlarm } from '../health/clues.ts'
import { isConditionList } from '../health/conditions.ts'
import { holdsPhase } from '../health/phases.ts'
import type { Kind } from '../kind.ts'

/** The Lua helpers that combine the members' values, each with its words in the menu. */
const mergers = {
  sum: 'is summed',
  least: 'is the least',
  greatest: 'is the greatest',
  final: 'is the greatest, once all have one',
  worst: 'is the worst',
  byType: 'is merged by type',
  all: 'is true if all are',
  any: 'is true if any is',
  joined: 'is joined',
  same: 'is kept if the same everywhere',
  first: "is the first cluster's",
  [IGNORE]: 'is left out',
}
type Merger = keyof typeof mergers

/** How one field of the members' statuses reaches the template: as one value, or field by field. */
export type Merge = { field: Field } & ({ decision: Decision; parts?: undefined } | { parts: Merge[] })
export type Leaf = Merge & { parts?: undefined }

export const isAmount = ({ key, schema, seen }: Field): boolean =>
  /(cpu|memory|gpu|storage)$/i.test(key) &&
  (schema?.['x-kubernetes-int-or-string'] === true || seen.length > 0) &&
  seen.every((value) => typeof value !== 'object' && /^\d+(\.\d+)?([mkMGT]|[KMGT]i)?$/.test(String(value)))

export const isKeyOfItem = (key: string): boolean =>
  structOf(statusItemType)?.names.includes(key) === true && key !== 'status'

const isTime = ({ schema, seen }: Field): boolean =>
  schema?.format === 'date-time' || texts(seen).some((value) => /^\d{4}-\d\d-\d\dT/.test(value))

function numberMerger(field: Field, { scale }: Kind): Merger {
  const { key, schema } = field
  if (/percent|progress|step/i.test(key)) return 'least'
  if (/collision|retry|^(last|latest)|version$|revision$/i.test(key)) return 'greatest'
  if (!countRole(key) && scale?.statusReplicasPath !== `.${idOf(field)}`) return 'same'
  // The CRD would refuse a sum past its bounds.
  return schema?.maximum === undefined ? 'sum' : 'greatest'
}

function timeMerger({ key }: Field): Merger {
  if (/complet|finish|terminat|^end/i.test(key) && !/^last/.test(key)) return 'final'
  return /^start|creat|expir|notAfter|renewal|^next/i.test(key) ? 'least' : 'greatest'
}

/** The options that fit the field's type, with the guess first, and the reason if that is to leave it out. */
function optionsFor(field: Field, kind: Kind): { options: [Merger, ...Merger[]]; why?: string } {
  const { key, schema, shownType } = field
  if (isGenerationKey(key)) return { options: [IGNORE], why: 'each cluster counts generations for itself' }
  if (isKeyOfItem(key) && field.steps.length === 2 && field.seen.length === 0)
    return {
      options: [IGNORE],
      why: 'no object shows it, and it is easily mistaken for the status item’s own',
    }
  if (isConditionList(field)) return { options: ['byType'] }
  if (isAmount(field)) return { options: ['sum', 'same'] }
  if (shownType === 'number')
    return { options: [numberMerger(field, kind), 'sum', 'least', 'greatest', 'same'] }
  if (shownType === 'boolean') return { options: [isAlarm(key) ? 'any' : 'all', 'all', 'any', 'same'] }
  if (shownType === 'string' && isTime(field))
    return { options: [timeMerger(field), 'least', 'greatest', 'final'] }
  if (shownType === 'string')
    return { options: [holdsPhase(field) ? 'worst' : soundsFailed(key) ? 'first' : 'same', 'worst', 'same'] }
  if (shownType !== 'list') return { options: [IGNORE], why: "it describes one cluster's copy" }
  const isLimited =
    schema?.maxItems !== undefined || (schema?.['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic'
  if (isLimited) return { options: [IGNORE], why: 'the CRD would refuse a longer list, or repeats' }
  if (/^(active|ingress|addresses)$/.test(key)) return { options: ['joined'] }
  return { options: [IGNORE, 'joined'], why: 'each cluster has a list of its own' }
}

const MAX_DEPTH = 4

/** Whether a part has anything to add up or to warn with. The other parts only describe one cluster's copy. */
function isWorthMerging(field: Field, kind: Kind): boolean {
  if (field.shownType !== 'map')
    return ['sum', 'worst', 'byType', 'joined'].includes(optionsFor(field, kind).options[0])
  const isPast = /history|^last|^previous|provider$/i.test(field.key)
  const holdsScalars = field.hasFreeKeys && field.children().some(({ shownType }) => shownType !== 'map')
  return (
    field.steps.length < MAX_DEPTH &&
    !isPast &&
    !holdsScalars &&
    field.children().some((inner) => isWorthMerging(inner, kind))
  )
}

function leafFor(field: Field, kind: Kind, choices: Choices): Leaf {
  const { options, why } = optionsFor(field, kind)
  const isNeeded = isRequired(field) && ['same', IGNORE].includes(options[0])
  const needed = field.shownType === 'number' ? 'greatest' : 'first'
  const decision = decide(choices, {
    id: idOf(field),
    topic: 'Status',
    subject: named(field),
    labels: Object.fromEntries(
      [...options, needed, 'first', IGNORE].map((option) => [option, mergers[option as Merger]]),
    ),
    guess: isNeeded ? needed : options[0],
    why: isNeeded ? 'the CRD requires it' : why,
  })
  return { field, decision }
}

export function findMerges(parent: Field, kind: Kind, choices: Choices): Merge[] {
  const isPruned = ({ schema }: Field): boolean =>
    !schema && !!parent.schema?.properties && !parent.schema['x-kubernetes-preserve-unknown-fields']
  const isGeneration = (field: Field): boolean =>
    !!kind.generation && idOf(field) === 'status.observedGeneration'
  return parent
    .children()
    .filter((field) => !isGeneration(field) && !isPruned(field))
    .map((field) =>
      field.shownType === 'map' && isWorthMerging(field, kind)
        ? { field, parts: findMerges(field, kind, choices) }
        : leafFor(field, kind, choices),
    )
}

export const leavesOf = (merges: Merge[]): Leaf[] =>
  merges.flatMap((merge) => (merge.parts ? leavesOf(merge.parts) : merge))
