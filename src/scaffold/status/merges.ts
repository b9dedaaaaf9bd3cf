import { type Choices, type Decision, decide } from '../decisions.ts'
import { childrenOf, describePath, type Field, isConditionList, isKey, typeOf } from '../fields.ts'
import type { Resource } from '../resource.ts'
import { isAlarm, isBadWord, phaseRank } from '../vocabulary.ts'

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
  none: 'is left out',
}

type Merging = keyof typeof mergers

/** How one field of the members' statuses reaches the template: as one value, or field by field. */
export type Merge = { field: Field } & (
  | { merging: Merging; decision: Decision; parts?: undefined }
  | { parts: Merge[] }
)

const counterNames =
  /(replicas|instances|nodes|pods|workloads|machines|members|workers|count|healthy|attempts|failures)$|^(number|num|total)[A-Z]|Number[A-Z]|^(un)?(active|ready|available|desired|current|updated|failed|succeeded|running|pending|terminating|total|size)$/i

export const isAmount = (field: Field): boolean =>
  /(cpu|memory|gpu|storage)$/i.test(field.name) &&
  (field.schema?.['x-kubernetes-int-or-string'] === true || field.values.length > 0) &&
  field.values.every(
    (value) => typeof value !== 'object' && /^\d+(\.\d+)?([mkMGT]|[KMGT]i)?$/.test(String(value)),
  )

const isTime = ({ schema, values }: Field): boolean =>
  schema?.format === 'date-time' ||
  values.some((value) => typeof value === 'string' && /^\d{4}-\d\d-\d\dT/.test(value))

/** The options that fit the field's type, with the guess first, and the reason if that is to leave it out. */
function optionsFor(field: Field, { scale }: Resource): { options: Merging[]; why?: string } {
  const { name, schema } = field
  const type = typeOf(field)
  const offering = (guess: Merging, others: Merging[], why?: string): ReturnType<typeof optionsFor> => ({
    options: [...new Set<Merging>([guess, ...others, 'first', 'none'])],
    why,
  })
  if (/generation$/i.test(name)) return offering('none', [], 'each cluster counts generations for itself')
  if (isConditionList(field)) return offering('byType', [])
  if (isAmount(field)) return offering('sum', ['same'])
  if (type === 'integer' || type === 'number') {
    const isBounded = schema?.maximum !== undefined || Number(schema?.minimum) > 0
    const counts = scale?.statusReplicasPath === `.${describePath(field.path)}` || counterNames.test(name)
    const guess = /percent|progress|step/i.test(name)
      ? 'least'
      : /collision|retry|^(last|latest)|version$|revision$/i.test(name)
        ? 'greatest'
        : counts
          ? 'sum'
          : 'same'
    return offering(guess === 'sum' && isBounded ? 'greatest' : guess, ['sum', 'least', 'greatest', 'same'])
  }
  if (type === 'boolean') return offering(isAlarm(name) ? 'any' : 'all', ['all', 'any', 'same'])
  if (type === 'string' && isTime(field)) {
    const guess =
      /complet|finish|terminat|^end/i.test(name) && !/^last/.test(name)
        ? 'final'
        : /^start|creat|expir|notAfter|renewal|^next/i.test(name)
          ? 'least'
          : 'greatest'
    return offering(guess, ['least', 'greatest', 'final'])
  }
  if (type === 'string')
    return offering(phaseRank(name) >= 0 ? 'worst' : isBadWord(name) ? 'first' : 'same', ['worst', 'same'])
  if (type !== 'array') return offering('none', [], "it describes one cluster's copy")
  const isLimited =
    schema?.maxItems !== undefined || (schema?.['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic'
  if (isLimited) return offering('none', [], 'the CRD would refuse a longer list, or repeats')
  return /^(active|ingress|addresses)$/.test(name)
    ? offering('joined', [])
    : offering('none', ['joined'], 'each cluster has a list of its own')
}

const MAX_DEPTH = 4

export const isRequired = (field: Field, parent: Field): boolean =>
  parent.schema?.required?.includes(field.name) === true && isKey(field.path.at(-1))

/** Whether a part has anything to add up or to warn with. The other parts only describe one cluster's copy. */
const tells = (field: Field, resource: Resource): boolean =>
  typeOf(field) === 'object'
    ? field.path.length < MAX_DEPTH &&
      !/history|^last|^previous|provider$/i.test(field.name) &&
      childrenOf(field).some((inner) => tells(inner, resource))
    : ['sum', 'worst', 'byType', 'joined'].includes(optionsFor(field, resource).options[0] ?? 'none')

export function findMerges(parent: Field, resource: Resource, choices: Choices): Merge[] {
  const { schema } = parent
  const prunes = schema?.properties && !schema['x-kubernetes-preserve-unknown-fields']
  const isGeneration = ({ path, name }: Field): boolean =>
    path.length === 2 && name === 'observedGeneration' && resource.generation !== undefined
  return childrenOf(parent)
    .filter((field) => !isGeneration(field))
    .map((field): Merge => {
      const isPruned = prunes && !field.schema
      if (!isPruned && typeOf(field) === 'object' && tells(field, resource))
        return { field, parts: findMerges(field, resource, choices) }
      const { options, why } = isPruned
        ? { options: ['none' as const], why: 'the CRD does not have it' }
        : optionsFor(field, resource)
      const [guess = 'none'] = options
      const subject = `\`${describePath(field.path)}\``
      const isNeeded = isRequired(field, parent) && (guess === 'same' || guess === 'none')
      const labels = options.map((option) => mergers[option])
      const decision = decide(
        choices,
        'Status',
        subject,
        labels,
        mergers[isNeeded ? 'first' : guess],
        isNeeded ? 'the CRD requires it' : why,
      )
      return { field, decision, merging: options[labels.indexOf(decision.chosen)] ?? guess }
    })
}

export const leavesOf = (merges: Merge[]): (Merge & { parts?: undefined })[] =>
  merges.flatMap((merge) => (merge.parts ? leavesOf(merge.parts) : merge))
