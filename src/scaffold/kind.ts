import { prune } from '../crd/prune.ts'
import { versionServing } from '../crd/target-schema.ts'
import { getIn, isObject, type JsonObject } from '../kube/json.ts'
import { nameOf } from '../kube/objects.ts'
import { propertyOf } from '../kube/schema.ts'
import { Field } from '../resource/field.ts'
import { type KindModel, loadModel } from '../resource/model.ts'
import { type Choices, type Decision, decide } from './decisions.ts'
import { isInteger, texts } from './fields.ts'
import type { Pasted } from './read.ts'

/** One of the user's objects. */
export interface Example {
  object: JsonObject
  /** Its name, numbered if another has the same. */
  name: string
  /** Of its mark. It changes with the object, so that a mark never passes to other text under the same name. */
  id: string
  /** Whether the user says that it is healthy. */
  marked?: boolean
}

/** The model of a kind, with what a draft needs besides. */
export interface Kind extends KindModel {
  examples: Example[]
  /** The text of the CRD, or blank. */
  crd: string
  spec: Field
  status: Field
  /**
   * The fields that may be demanded of a healthy object. A CRD allows much that its controller never writes, so it
   * counts only if no object comes from a cluster.
   */
  shown: Field
  /** How a live object writes `status.observedGeneration`, if it does. */
  generation?: 'number' | 'digits'
  /** The condition types that `kubectl get` shows as columns. */
  printedConditions: string[]
}

const fingerprint = (object: JsonObject): string =>
  [...JSON.stringify(object)]
    .reduce((hash, character) => (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0, 0)
    .toString(36)

function examplesOf(objects: JsonObject[], choices: Choices): Example[] {
  const names = objects.map((object) => nameOf(object) || 'unnamed')
  return objects.map((object, index) => {
    const own = names[index] ?? ''
    const id = `object:${own}@${fingerprint(object)}`
    const name = names.indexOf(own) === names.lastIndexOf(own) ? own : `${own} (${index + 1})`
    const marked = choices[id] === 'healthy' ? true : choices[id] === 'unhealthy' ? false : undefined
    return { object, name, id, marked }
  })
}

export const markOf = ({ id, name }: Example, choices: Choices, isHealthy: boolean): Decision =>
  decide(choices, {
    id,
    topic: 'Objects',
    subject: `Your object \`${name}\``,
    labels: { healthy: 'is healthy', unhealthy: 'is not healthy' },
    guess: isHealthy ? 'healthy' : 'unhealthy',
    isKey: true,
  })

function generationIn(root: Field): Kind['generation'] {
  const field = root.at(['status', 'observedGeneration'])
  if (isInteger(field)) return 'number'
  return texts(field.seen).some((value) => /^\d{1,6}$/.test(value)) ? 'digits' : undefined
}

const printedCondition = /^\.status\.conditions\[\?\(@\.type ?== ?['"](.+?)['"]\)\]/

export async function loadKind({ target, objects, crd }: Pasted, choices: Choices): Promise<Kind> {
  const text = crd?.document.text ?? ''
  const version = crd && versionServing(crd, target)
  const specSchema = propertyOf(version?.schema?.openAPIV3Schema, 'spec')
  // The API server drops what the CRD does not have from a manifest, so no script will see it.
  const stored = objects.map((object) =>
    specSchema && object.spec ? { ...object, spec: prune(object.spec, specSchema, false).value } : object,
  )
  const model = await loadModel({ target, crd: text, live: stored })
  const live = new Field({ seen: objects })
  const root = model.schema ? model.root : live
  const isStored = (object: JsonObject): boolean => !!getIn(object, ['metadata', 'uid'])
  const hasLive = objects.some((object) => isObject(object.status) || isStored(object))
  const shown = hasLive ? live : root
  const unknown = new Field({})
  const part = (key: string): Field => (root.child(key).shownType === 'map' ? root : unknown).child(key)
  const columns = (!hasLive && version?.additionalPrinterColumns) || []
  // People leave the namespace out of a sketch, but a server does not.
  const isStoredOutsideNamespaces = (object: JsonObject): boolean =>
    isStored(object) && !getIn(object, ['metadata', 'namespace'])
  return {
    ...model,
    root,
    examples: examplesOf(stored, choices),
    crd: text,
    // The scripts take `obj.spec` for granted, as Karmada's own do.
    spec: objects.every(({ spec }) => isObject(spec)) ? part('spec') : unknown.child('spec'),
    status: part('status'),
    shown,
    generation: generationIn(shown),
    isNamespaced: model.isNamespaced && (!!crd || !objects.some(isStoredOutsideNamespaces)),
    printedConditions: columns.flatMap(({ jsonPath = '' }) => printedCondition.exec(jsonPath)?.[1] ?? []),
  }
}
