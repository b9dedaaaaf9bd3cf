// Where a field that a script names really is: directly above or below, by the samples or by a fixed layout.
import { statusItemType, structOf } from '../../karmada/go-types/types.ts'
import { isObject } from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { EACH, type Steps } from '../../resource/steps.ts'
import type { InputField } from '../flow/values.ts'
import type { Subject } from '../search/subject.ts'
import { capitalized } from '../source/edits.ts'

export interface Home {
  steps: Steps
  /** Whether Kubernetes or Karmada rules the other place out, and not only the samples. */
  isFixed: boolean
}

/** References and embedded objects have these too, so the object's own say nothing about where they belong. */
const UBIQUITOUS = ['apiVersion', 'kind', 'name', 'namespace', 'metadata']

const namesOf = (goType = ''): string[] => structOf(goType)?.names ?? []

function stepsInObject({ key, seen, exists }: Field, parent: Field): Steps | undefined {
  // A field that Kubernetes has here is merely unset, and one whose parent no sample has is merely unseen.
  if (seen.length > 0 || (exists && (parent.goType !== undefined || parent.seen.length === 0)))
    return undefined
  const isHome = (holder: Field): boolean =>
    holder.child(key).seen.length > 0 || (!exists && namesOf(holder.goType).includes(key))

  const siblings = [
    ...(parent.parent ? [] : ['metadata']),
    ...parent.seen.filter(isObject).flatMap(Object.keys),
    ...namesOf(parent.goType),
  ]
  const below = siblings
    .map((name) => parent.child(name))
    .find((sibling) => isHome(sibling) && !(exists && sibling.key === 'template'))
  if (below) return [...below.steps, key]
  // As in a volume's `secret.name`, which is `secret.secretName`.
  const longer = namesOf(parent.goType).find((name) => name.endsWith(capitalized(key)))
  if (longer) return [...parent.steps, longer]
  const above = parent.steps.at(-1) === EACH ? undefined : parent.parent
  const isRootKey =
    above?.steps.length === 0 && !exists && ['spec', 'status', 'kind', 'apiVersion'].includes(key)
  if (above && (isRootKey || (isHome(above) && !(exists && UBIQUITOUS.includes(key)))))
    return [...above.steps, key]
  return parent.goType === 'ObjectMeta' && key.includes('/')
    ? [...parent.steps, 'annotations', key]
    : undefined
}

/** With a CRD, `not-in-schema` has the last word. */
function homeInObject(subject: Subject, path: Steps): Home | undefined {
  const field = subject.kind.root.at(path)
  const steps = field.parent && !subject.schema ? stepsInObject(field, field.parent) : undefined
  return steps && { steps, isFixed: !field.exists }
}

function homeInItem(subject: Subject, { steps, children }: InputField): Home | undefined {
  const [, first, ...inStatus] = steps
  const isItems = (key: Steps[number] | undefined): boolean => namesOf(statusItemType).includes(String(key))
  const [key] = inStatus
  if (key === undefined)
    return first && !isItems(first) ? { steps: [EACH, 'status', first], isFixed: true } : undefined
  if (first !== 'status') return undefined

  const origin = subject.originOf(inStatus)
  // Beside its status an item has only scalars, so a table of the same name is another field.
  if (key && inStatus.length === 1 && key !== 'status' && isItems(key) && children.size === 0) {
    const { seen, schema, parent } = subject.kind.root.at(['status', key])
    const isOwn = subject.namedAt([]).includes(key) || schema !== undefined || (!!origin && seen.length > 0)
    // Some kinds have a `health` of their own, so only a sample or ReflectStatus can rule it out.
    const isRuledOut = !origin || key === 'clusterName' || !!parent?.seen.length
    return !isOwn && isRuledOut ? { steps: [EACH, key], isFixed: true } : undefined
  }
  const home = origin?.join() === ['status', ...inStatus].join() ? homeInObject(subject, origin) : undefined
  return home?.steps[0] === 'status' ? { ...home, steps: [EACH, ...home.steps] } : undefined
}

export function homeOf(subject: Subject, field: InputField): Home | undefined {
  if (field.steps.at(-1) === EACH) return undefined
  return field.input === 'status' ? homeInItem(subject, field) : homeInObject(subject, field.steps)
}
