// Finds a Retain or ReviseReplica whose result lacks a key that the template has, or may add later.
// The member cluster is then updated without it. The usual causes are copying a nil, and a whole map for one key.
//
//   desired.metadata.labels = observed.metadata.labels
import { structOf } from '../../karmada/go-types/types.ts'
import type { Run } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import type { Field } from '../../resource/field.ts'
import { fill } from '../../resource/fill.ts'
import { EACH, stepsOf } from '../../resource/steps.ts'
import { groupBy } from '../../text/collections.ts'
import { listedAsCode } from '../../text/words.ts'
import { wasRead } from '../evidence/places-read.ts'
import { carefulWrites } from '../fixes/wipe-fixes.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'
import { changed, type InputPlace, placesBelow, rootOf } from '../search/places.ts'
import { isAccess, keyOf } from '../source/nodes.ts'
import { leadsTo } from '../source/origins.ts'
import type { Source } from '../source/source.ts'
import { writesIn } from '../source/writes.ts'

/** The outermost ones. Losing an inner map's key takes a script that names the map. */
const MAX_MAPS = 100

export const fieldWiped: Law = {
  id: 'field-wiped',
  title: 'A field of the template is erased',
  lesson: 'The member cluster is updated without what the template asked for.',
  operations: ['Retain', 'ReviseReplica'],
  *check(script) {
    for (const trial of script.passing) {
      const { observed } = trial.args
      // What a generated member lacks, it may always have in truth.
      yield* wipesIn(
        script,
        trial,
        (path) => trial.origin !== 'generated' || !observed || getIn(observed, path) !== undefined,
      )
      if (!observed) continue
      yield* lostAdditions(script, trial)
      yield* copiedNils(script, trial)
    }
  },
}

/** Whether the member cluster fills the field in once and for all. */
const isMembers = ({ subject }: ReviewedScript, path: Path): boolean =>
  !!subject.kind.builtIn?.memberFields?.includes(formatPath(path))

function* copiedNils(script: ReviewedScript, trial: Trial): Generator<Violation> {
  const { desired, observed } = trial.args
  const isRead = (path: Path): boolean => wasRead(trial, { input: 'observed', path })
  // A whole `spec` that is copied takes its keys along without their being read.
  const isSpecCopied = isRead(['spec']) && !script.source.flow.inputs.observed.at(['spec'])?.children.size
  for (const key of Object.keys(isObject(desired?.spec) ? desired.spec : {})) {
    const path = ['spec', key]
    const mayLack = script.subject.kind.root.at(path).presence !== 'always' && !isMembers(script, path)
    if (getIn(observed, path) === undefined || !mayLack || !(isSpecCopied || isRead(path))) continue
    const args = changed(trial.args, 'observed', path, undefined)
    yield* wipesIn(script, script.trial(`an observed object without ${formatPath(path)}`, args))
  }
}

/** A key that the map could have and has not, with a value. */
function additionTo(map: JsonObject, field: Field): [string, Json] | undefined {
  const { schema, goType = '' } = field
  if (goType === 'ResourceList') return ['example.io/added', '1']
  const declared = schema?.properties ? Object.keys(schema.properties) : structOf(goType)?.names
  if (!declared)
    return [goType ? 'example.io/added' : 'added', schema ? fill(undefined, field.child(EACH)) : 'new']
  const key = declared.findLast((name) => !Object.hasOwn(map, name) && field.child(name).type !== 'map')
  return key === undefined || goType === 'ObjectMeta' ? undefined : [key, fill(undefined, field.child(key))]
}

function* lostAdditions(script: ReviewedScript, start: Trial): Generator<Violation> {
  const isTemplates = ({ path, value }: InputPlace): boolean =>
    isObject(value) && path[0] !== 'status' && !isMembers(script, path)
  const added = [...placesBelow(rootOf(start.args, 'desired'), isTemplates)]
    .filter(isTemplates)
    .sort((a, b) => a.path.length - b.path.length)
    .slice(0, MAX_MAPS)
    .flatMap(({ path, value }) => {
      const [key, content] = additionTo(value as JsonObject, script.subject.kind.root.at(stepsOf(path))) ?? []
      return key === undefined ? [] : { path: [...path, key], content }
    })
  const args = added.reduce((rest, { path, content }) => changed(rest, 'desired', path, content), start.args)
  const isAdded = (path: Path): boolean => added.some((each) => formatPath(each.path) === formatPath(path))
  const describe = (paths: Path[]): string => {
    const maps = paths.map((path) => formatPath(path.slice(0, -1)))
    return `A key that the template adds to ${listedAsCode(maps, 3)} never reaches the member.`
  }
  yield* wipesIn(script, script.trial('a template with keys that the member lacks', args), isAdded, describe)
}

function wipedPaths(source: Source, desired: Json | undefined, { results }: Run): Path[] {
  const cleared = writesIn(source).filter(({ value }) => value?.type === 'NilLiteral')
  const isCleared = (path: Path): boolean =>
    cleared.some(({ node }) => {
      if (keyOf(node) !== undefined || !isAccess(node)) return keyOf(node) === path.at(-1)
      // A computed key may be any key of its table.
      const origins = source.flow.fieldsOf(node)
      return (
        origins.length === 0 ||
        origins.some((origin) => origin.steps.length === path.length && leadsTo(origin, path))
      )
    })

  function compare(before: Json | undefined, after: Json | undefined, path: Path): Path[] {
    if (before === null || path[0] === 'status' || (after === undefined && isCleared(path))) return []
    const children = isObject(before) ? Object.keys(before) : []
    const below = children.flatMap((key) =>
      compare(getIn(before, [key]), getIn(after, [key]), [...path, key]),
    )
    // A map vanishes along with its last key, so it is wiped only if one of its keys is.
    return after === undefined && (children.length === 0 || below.length > 0) ? [path] : below
  }
  return results ? compare(desired, results.retained ?? results.revised, []) : []
}

function* wipesIn(
  script: ReviewedScript,
  trial: Trial,
  counts = (_: Path): boolean => true,
  describe?: (paths: Path[]) => string,
): Generator<Violation> {
  const { source } = script
  const wiped = wipedPaths(source, trial.args.desired, trial.run).filter(counts)
  if (wiped.length === 0) return
  const recording = script.record(trial)
  for (const paths of groupBy(wiped, (path) => recording.writeOf(path)?.node)) {
    const node = recording.writeOf(paths[0])?.node
    const opening = trial.origin === 'call' ? 'The' : `For ${trial.name}, the`
    const names = paths.map(formatPath)
    yield {
      range: source.rangeFor(node ? source.statementOf(node) : recording.exit),
      message:
        describe?.(paths) ??
        `${opening} result lacks ${listedAsCode(names, 3)}, which the desired object has.`,
      shownBy: trial,
      fixes: () => (node ? carefulWrites(source, node) : []),
      isBroken: (run, { args }) =>
        wipedPaths(source, args.desired, run(args)).some(
          (path) => args !== trial.args || names.includes(formatPath(path)),
        ),
    }
  }
}
