import { structOf } from '../../karmada/go-types/types.ts'
import { objectInputsOf } from '../../karmada/inputs/arguments.ts'
import { getIn, isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { propertyOf, type Schema, schemaAt } from '../../kube/schema.ts'
import type { Check, Sighting } from '../check.ts'
import { failureOf } from '../probing/failure.ts'
import {
  changed,
  describePlace,
  inObject,
  type Place,
  placesBelow,
  representatives,
  rootOf,
} from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { zeroFieldsOf } from '../probing/zero-fields.ts'

export const optionalFieldMissing: Check = {
  *probe(lab, { schema, keepsZero = zeroFieldsOf([{ operation: lab.operation, args: lab.given.args }]) }) {
    const read = lab.placesRead()
    for (const place of representatives(read.filter((each) => isOptional(each, schema)))) {
      const isGuess = !schema && inObject(place)[0] !== 'metadata'
      const doubt = isGuess ? doubtAbout(keepsZero(place)) : {}
      for (const problem of tryWith(lab, place, undefined, (field) => `without ${field}`))
        yield { ...problem, ...doubt }
    }
    for (const place of representatives(read.filter((each) => mayBeEmptyStatus(each, schema)))) {
      yield* tryWith(lab, place, {}, () => 'with an empty status')
    }
    for (const place of representatives(podSpecs(lab, schema))) {
      const pod = barePod(place.value as JsonObject)
      yield* tryWith(lab, place, pod, (field) => `whose ${field} has only bare containers`)
    }
  },
}

const doubtAbout = (shownAsZero: boolean): Pick<Sighting, 'doubtful' | 'advice'> => ({
  doubtful: shownAsZero,
  advice: shownAsZero
    ? 'A sample shows this one as 0, so its controller may always write it. Add the CRD to be sure.'
    : 'If this one is always set, add the CRD: a required field is never dropped.',
})

function tryWith(
  lab: Lab,
  place: Place,
  value: Json | undefined,
  describe: (field: string) => string,
): Sighting[] {
  const { args } = lab.given
  const { holder, field } = describePlace(lab.operation, args, place)
  const trial = lab.probe(`${holder} ${describe(field)}`, changed(args, place.input, place.path, value))
  return [...failureOf(lab, trial)].map((problem) => ({ ...problem, givesWay: false }))
}

function isOptional(place: Place, root: Schema | undefined): boolean {
  const path = inObject(place)
  const [top, second] = path
  const key = path.at(-1)
  if (typeof key !== 'string' || (place.input === 'status' && top !== 'status')) return false
  if (top === 'metadata') return path.length === 3 && (second === 'labels' || second === 'annotations')
  if (path.length === 1 && ['apiVersion', 'kind', 'spec', 'status'].includes(key)) return false

  const parent = root && schemaAt(root, path.slice(0, -1))
  const declared = propertyOf(parent, key)
  if (declared || parent?.additionalProperties) {
    return (
      key !== 'spec' &&
      key !== 'metadata' &&
      !parent?.required?.includes(key) &&
      declared?.default === undefined
    )
  }
  // Without a schema, only what is nearly always optional.
  return top === 'status'
    ? path.every((step) => typeof step === 'string')
    : path.join('.') === 'spec.replicas'
}

function mayBeEmptyStatus(place: Place, root: Schema | undefined): boolean {
  if (inObject(place).join('.') !== 'status' || !isObject(place.value)) return false
  const schema = propertyOf(root, 'status')
  const hasDefault = Object.values(schema?.properties ?? {}).some((field) => field.default !== undefined)
  return !schema?.required?.length && !hasDefault
}

/** `kube` looks into a pod spec without the script reading it, so these are found by their shape. */
function podSpecs({ operation, given }: Lab, schema: Schema | undefined): Place[] {
  const enter = ({ path, value }: Place): boolean =>
    path[0] === 'spec' && (schema !== undefined || isObject(value))
  return objectInputsOf(operation)
    .flatMap((input) => [...placesBelow(rootOf(given.args, input), enter)])
    .filter(({ path, value }) => {
      const containers = getIn(value, ['containers'])
      const required = (schema && schemaAt(schema, path)?.required) ?? []
      return (
        path[0] === 'spec' &&
        Array.isArray(containers) &&
        containers.every(isObject) &&
        required.every((key) => key === 'containers')
      )
    })
}

/** Keeps names and images, and any field that is the resource's own and not a pod's. */
function barePod(spec: JsonObject): JsonObject {
  const podFields = structOf('PodSpec')?.names ?? []
  const keep = (map: JsonObject, wanted: (key: string) => boolean): JsonObject =>
    Object.fromEntries(Object.entries(map).filter(([key]) => wanted(key)))
  const containers = (spec.containers as JsonObject[]).map((container) =>
    keep(container, (key) => key === 'name' || key === 'image'),
  )
  return { ...keep(spec, (key) => !podFields.includes(key)), containers }
}
