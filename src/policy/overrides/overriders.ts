import { getIn, isObject, type Json, type JsonObject, type Path, textAt, withIn } from '../../kube/json.ts'
import { mapAt, withMetadata, without } from '../../kube/objects.ts'
import type { ImageOverrider, MapOverrider, Overriders, WordsOverrider } from '../model.ts'
import { overrideField } from './field.ts'
import { overrideImage } from './image.ts'
import { applyPatch, OverrideFailure, type Patch } from './json-patch.ts'
import { requireTypes } from './typed.ts'

/** `warn` is told of what Karmada drops or ignores without a word. May throw OverrideFailure. */
type Apply<Overrider> = (object: JsonObject, overrider: Overrider, warn: (loss: string) => void) => JsonObject

const kindsWithTemplate = ['ReplicaSet', 'Deployment', 'DaemonSet', 'StatefulSet', 'Job']

/** Karmada knows the containers of these kinds only, and never looks at `initContainers`. */
function containersOf(object: JsonObject): Path[] {
  const kind = textAt(object, 'kind')
  if (kind !== 'Pod' && !kindsWithTemplate.includes(kind)) return []
  const path = kind === 'Pod' ? ['spec', 'containers'] : ['spec', 'template', 'spec', 'containers']
  const containers = getIn(object, path) ?? []
  if (!Array.isArray(containers))
    throw new OverrideFailure(`failed to retrieves path(${path.join('/')}) from rawObj`)
  return containers.map((_, index) => [...path, index])
}

/** A predicate's path is not unescaped, and may pass through a list only into a map. */
function predicatePath(object: JsonObject, pointer: string): Path {
  const path: Path = []
  for (const step of pointer.replace(/^\/+/, '').split('/')) {
    const holder = getIn(object, path)
    const isIndex = Array.isArray(holder) && /^\d+$/.test(step)
    if (isIndex && Number(step) >= holder.length)
      throw new OverrideFailure(
        `panic: runtime error: index out of range [${step}] with length ${holder.length}`,
      )
    path.push(isIndex ? Number(step) : step)
  }
  if (!pointer.startsWith('/')) throw new OverrideFailure('imagePath should be start with / character')
  if (typeof getIn(object, path) === 'string' && isObject(getIn(object, path.slice(0, -1)))) return path
  throw new OverrideFailure(`failed to obtain imageValue with predicate path(${pointer})`)
}

const image: Apply<ImageOverrider> = (object, overrider, warn) => {
  const { predicate } = overrider
  const paths = predicate
    ? [predicatePath(object, predicate.path)]
    : containersOf(object).map((container) => [...container, 'image'])
  if (!predicate && paths.length > 0) requireTypes(object)
  return paths.reduce(
    (result, path) =>
      withIn(result, path, overrideImage(textAt(object, ...path), overrider, warn)) as JsonObject,
    object,
  )
}

/** Go's `%s`. */
const asWord = (value: Json): string =>
  typeof value === 'string'
    ? value
    : `%!s(${typeof value === 'boolean' ? 'bool' : 'int64'}=${JSON.stringify(value)})`

const words =
  (field: 'command' | 'args'): Apply<WordsOverrider> =>
  (object, { containerName, operator, value = [] }) =>
    containersOf(object)
      .filter((container) => getIn(object, [...container, 'name']) === containerName)
      .reduce((result, container) => {
        const old = getIn(object, [...container, field]) ?? []
        if (!Array.isArray(old))
          throw new OverrideFailure(`panic: interface conversion: ${field} is not a list`)
        const kept = old.map(asWord).filter((word) => operator === 'add' || !value.includes(word))
        return withIn(
          result,
          [...container, field],
          operator === 'add' ? [...kept, ...value] : kept,
        ) as JsonObject
      }, object)

const metadata =
  (map: 'labels' | 'annotations'): Apply<MapOverrider> =>
  (object, { operator, value }) => {
    const given = mapAt(object, 'metadata', map)
    // A map with a value that is no text counts as absent.
    const old = Object.values(given).every((each) => typeof each === 'string') ? given : {}
    const entries = Object.entries(value).filter(([key]) => operator === 'add' || Object.hasOwn(old, key))
    if (entries.length === 0) return object
    const changed =
      operator === 'remove' ? without(old, Object.keys(value)) : { ...old, ...Object.fromEntries(entries) }
    return withMetadata(object, { [map]: changed })
  }

const plaintext: Apply<Patch> = (object, patch, warn) => {
  const patched = applyPatch(object, patch)
  if (!isObject(patched) || !textAt(patched, 'kind')) throw new OverrideFailure("Object 'Kind' is missing")
  const [ignored] = patch.path.split('/')
  if (ignored) {
    const used = patch.path.slice(ignored.length)
    warn(`The path does not start with a slash. Karmada ignores \`${ignored}\` and patches \`${used}\`.`)
  }
  if (patch.operator !== 'remove' && (patch.value ?? null) === null)
    warn('It has no `value`, so it writes null.')
  return patched
}

/** In the order in which Karmada applies them within a rule. */
export const overriders: { [Name in keyof Overriders]-?: Apply<NonNullable<Overriders[Name]>[number]> } = {
  imageOverrider: image,
  commandOverrider: words('command'),
  argsOverrider: words('args'),
  labelsOverrider: metadata('labels'),
  annotationsOverrider: metadata('annotations'),
  fieldOverrider: overrideField,
  plaintext,
}
