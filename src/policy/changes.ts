import type { Answer } from '../karmada/chain/answer.ts'
import type { Chain } from '../karmada/chain/chain.ts'
import type { Args } from '../karmada/types.ts'
import {
  formatPath,
  getIn,
  isObject,
  isSameJson,
  type Json,
  type JsonObject,
  mapValues,
  type Path,
} from '../kube/json.ts'
import { mapAt, without } from '../kube/objects.ts'
import { Recorder } from '../lua/debug/recorder.ts'
import type { Recording } from '../lua/debug/recording.ts'
import { oncePer } from '../text/collections.ts'
import { pruned } from './manifest.ts'
import type { Overridden } from './member.ts'
import type { PolicyPlace } from './model.ts'

const HIDDEN = '(hidden)'

/** Who wrote a field last. */
export interface Author {
  name: string
  /** Of an override. */
  place?: PolicyPlace
  /** Of a script, with the line in it. */
  script?: { customization: string; line?: number }
}

export interface FieldChange {
  path: Path
  before?: Json
  after?: Json
}

/** Maps, and lists that keep their length, are compared part by part. */
export function fieldChanges(
  before: Json | undefined,
  after: Json | undefined,
  path: Path = [],
): FieldChange[] {
  if (before === after) return []
  const areMaps = isObject(before) && isObject(after)
  const areLists = Array.isArray(before) && Array.isArray(after) && before.length === after.length
  if (!areMaps && !areLists) return isSameJson(before, after) ? [] : [{ path, before, after }]
  const steps: Path = areMaps
    ? [...new Set([...Object.keys(before), ...Object.keys(after)])]
    : [...(after as Json[]).keys()]
  const changes: FieldChange[] = []
  for (const step of steps) {
    const [old, now] = [getIn(before, [step]), getIn(after, [step])]
    if (old !== now) for (const change of fieldChanges(old, now, [...path, step])) changes.push(change)
  }
  return changes
}

/** All else may hold a Secret's values: kubectl repeats them in an annotation, and an override can put them anywhere. */
const SHOWN_IN_SECRET = /^(apiVersion|kind|type|immutable|metadata\.(name|namespace|labels(\..*)?))$/

const isSecret = (kind: string): boolean => /^secret$/i.test(kind)

/** The kind in a template's key. */
export const kindIn = (key: string): string => key.replace(/[./].*/s, '')

/** The changes between two manifests that were made from a template of `kind`, with none of a Secret's values. */
export function printableChanges(kind: string, before: JsonObject, after: JsonObject): FieldChange[] {
  const hide = (value: Json | undefined): Json | undefined => (value === undefined ? undefined : HIDDEN)
  return fieldChanges(before, after).map((change) =>
    isSecret(kind) && !SHOWN_IN_SECRET.test(formatPath(change.path))
      ? { path: change.path, before: hide(change.before), after: hide(change.after) }
      : change,
  )
}

/** A manifest for a report. `key` is its template's. */
export function reportedManifest(key: string, manifest: JsonObject): JsonObject {
  if (!isSecret(kindIn(key))) return manifest
  const hidden = (value: Json, path: Path): Json =>
    isObject(value)
      ? mapValues(value, (inner, name) => hidden(inner, [...path, name]))
      : SHOWN_IN_SECRET.test(formatPath(path))
        ? value
        : HIDDEN
  return hidden(manifest, []) as JsonObject
}

/** An object as its Work holds it, without the labels and annotations of Karmada's own. */
export const printedManifest = oncePer((object: JsonObject): JsonObject => {
  const manifest = pruned(object)
  const metadata = without(mapAt(manifest, 'metadata'), ['labels', 'annotations'])
  for (const map of ['labels', 'annotations']) {
    const own = Object.entries(mapAt(manifest, 'metadata', map)).filter(
      ([key]) => !key.includes('karmada.io/'),
    )
    if (own.length > 0) metadata[map] = Object.fromEntries(own)
  }
  return { ...manifest, metadata }
})

/** The last line that wrote the field, or a table on the way to it. */
function lineWriting({ tables, returned }: Recording, path: Path): number | undefined {
  let [table] = returned ?? []
  let last: { step: number; line: number } | undefined
  for (const step of path) {
    const keys = typeof step === 'number' ? [`[${step + 1}]`] : [`.${step}`, `[${JSON.stringify(step)}]`]
    const write =
      typeof table === 'number' ? tables[table]?.findLast(({ key }) => keys.includes(key)) : undefined
    if (write?.by && write.by.step >= (last?.step ?? 0)) last = write.by
    table = write?.value
  }
  return last?.line
}

const recordingOf = oncePer((_: Answer, chain: Chain, args: Args) => {
  const observer = new Recorder()
  chain.call('ReviseReplica', args, { observer })
  return observer.finish()
})

/** What a call of ReviseReplica returned. Asked for an author, it runs the script once more, recorded. */
export function revisionOf(
  chain: Chain,
  call: Answer | undefined,
  desired: JsonObject,
  replicas: number,
): History['revision'] {
  if (!call?.results) return undefined
  const { customization, source, results } = call
  const authorOf = (path: Path): Author => {
    if (customization === undefined) return { name: 'Karmada’s built-in ReviseReplica' }
    const recording = recordingOf(call, chain, { desired, replicas })
    return {
      name: `ReviseReplica of ${source === 'bundled' ? 'the bundled ' : ''}${customization}`,
      script: { customization, line: recording && lineWriting(recording, path) },
    }
  }
  return { object: results.revised as JsonObject, authorOf }
}

export const authorAt = (place: PolicyPlace): Author => ({
  name: `${place.policy.key} ${formatPath(place.path.slice(1))}`,
  place,
})

export interface History extends Overridden {
  template: JsonObject
  /** What ReviseReplica returned, and who wrote each of its fields. */
  revision?: { object: JsonObject; authorOf(path: Path): Author }
}

/** How a member's manifest differs from its template, and who wrote each field last. */
export function changesIn({
  template,
  revision,
  applied,
  object,
}: History): (FieldChange & { by: Author })[] {
  if (!object) return []
  const authorOf = (path: Path): Author => {
    const writes = (before: JsonObject, after: JsonObject): boolean =>
      !isSameJson(getIn(before, path), getIn(after, path))
    const step = applied.findLast(({ before, after }) => writes(before, after))
    if (step) return authorAt(step.override)
    if (revision && writes(template, revision.object)) return revision.authorOf(path)
    if (path.join() === 'spec,completions') return { name: 'Karmada’s division of a Job’s completions' }
    const lossy = path[0] === 'metadata' && applied.findLast(({ losses }) => losses.length > 0)
    return lossy ? authorAt(lossy.override) : { name: 'the API server’s defaults' }
  }
  return printableChanges(String(template.kind), printedManifest(template), printedManifest(object)).map(
    (change) => ({
      ...change,
      by: authorOf(change.path),
    }),
  )
}
