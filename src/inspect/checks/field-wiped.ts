import { kindKey } from '../../karmada/chain/kinds.ts'
import { structOf } from '../../karmada/go-types/types.ts'
import type { Run } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import { listedAsCode } from '../../text/words.ts'
import type { Check, Sighting } from '../check.ts'
import { EACH, stepsOf } from '../flow/shape.ts'
import { fill } from '../generate/fill.ts'
import { typeOf } from '../generate/guess.ts'
import type { Kind } from '../generate/kind.ts'
import { memberFields } from '../generate/known-kinds.ts'
import type { Slot } from '../generate/slot.ts'
import { sameOutcome } from '../probing/difference.ts'
import { changed, type InputPlace, placesBelow, rootOf } from '../probing/inputs.ts'
import type { Lab, ProbeRun } from '../probing/lab.ts'
import { ifThen, layOut, replace } from '../source/edits.ts'
import { isAccess, keyOf } from '../source/nodes.ts'
import { leadsTo } from '../source/origins.ts'
import type { Source } from '../source/source.ts'
import { overwriteOf, type Write, writesIn } from '../source/writes.ts'

/** The outermost ones. Losing an inner map's key takes a script that names the map. */
const MAX_MAPS = 100

export const fieldWiped: Check = {
  *probe(lab) {
    const { operation, given, kind } = lab
    if (operation !== 'Retain' && operation !== 'ReviseReplica') return
    const { desired, observed } = given.args
    // What a generated member lacks, it may always have in truth.
    yield* wipesIn(lab, given, (path) => !lab.isGuess || !observed || getIn(observed, path) !== undefined)
    if (operation !== 'Retain') return
    yield* lostAdditions(lab)
    for (const key of Object.keys(isObject(desired?.spec) ? desired.spec : {})) {
      const path = ['spec', key]
      // A whole `spec` that is copied takes its keys along without their being read.
      const isCopied =
        lab.wasRead('observed', path) ||
        (lab.wasRead('observed', ['spec']) &&
          !lab.source.flow.inputs.observed.children.get('spec')?.children.size)
      if (
        getIn(observed, path) === undefined ||
        !isCopied ||
        kind.root.at(path).presence === 'always' ||
        isMembers(kind, path)
      )
        continue
      const args = changed(given.args, 'observed', path, undefined)
      yield* wipesIn(lab, lab.probe(`an observed object without ${formatPath(path)}`, args))
    }
  },
}

const isMembers = ({ target }: Kind, path: Path): boolean =>
  !!memberFields.get(kindKey(target))?.includes(formatPath(path))

/** A key that the map could have and has not, with a value. */
function additionTo(map: JsonObject, slot: Slot): [string, Json] | undefined {
  const { schema, goType = '' } = slot
  if (goType === 'ResourceList') return ['example.io/added', '1']
  const declared = schema?.properties ? Object.keys(schema.properties) : structOf(goType)?.names
  if (!declared)
    return [goType ? 'example.io/added' : 'added', schema ? fill(undefined, slot.child(EACH)) : 'new']
  const key = declared.findLast((name) => !Object.hasOwn(map, name) && typeOf(slot.child(name)) !== 'map')
  return key === undefined || goType === 'ObjectMeta' ? undefined : [key, fill(undefined, slot.child(key))]
}

function* lostAdditions(lab: Lab): Generator<Sighting> {
  const { given, kind } = lab
  const isTemplates = ({ path, value }: InputPlace): boolean =>
    isObject(value) && path[0] !== 'status' && !isMembers(kind, path)
  const added = [...placesBelow(rootOf(given.args, 'desired'), isTemplates)]
    .filter(isTemplates)
    .sort((a, b) => a.path.length - b.path.length)
    .slice(0, MAX_MAPS)
    .flatMap(({ path, value }) => {
      const [key, content] = additionTo(value as JsonObject, kind.root.at(stepsOf(path))) ?? []
      return key === undefined ? [] : { path: [...path, key], content }
    })
  const args = added.reduce((rest, { path, content }) => changed(rest, 'desired', path, content), given.args)
  const trial = lab.probe('a template with keys that the member lacks', args)
  const isAdded = (path: Path): boolean => added.some((each) => formatPath(each.path) === formatPath(path))
  yield* wipesIn(
    lab,
    trial,
    isAdded,
    (paths) =>
      `A key that the template adds to ${listedAsCode(
        paths.map((path) => formatPath(path.slice(0, -1))),
        3,
      )} never reaches the member.`,
  )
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
  lab: Lab,
  trial: ProbeRun,
  counts = (_: Path): boolean => true,
  describe?: (paths: Path[]) => string,
): Generator<Sighting> {
  const { source, given } = lab
  const wiped = (run: Run): Path[] => wipedPaths(source, trial.args.desired, run).filter(counts)
  const paths = wiped(trial.run)
  const byWrite = new Map<Write['node'] | undefined, { write?: Write; paths: Path[] }>()
  for (const path of paths) {
    const write = overwriteOf(source, path)
    const group = byWrite.get(write?.node) ?? { write, paths: [] }
    group.paths.push(path)
    byWrite.set(write?.node, group)
  }
  for (const { write, paths: own } of byWrite.values()) {
    yield {
      range: source.rangeFor(write ? source.statementOf(write.node) : source.returnOn(trial.run.returnLine)),
      message:
        describe?.(own) ??
        `${trial === given ? 'The' : `For ${trial.name}, the`} result lacks ${listedAsCode(own.map(formatPath), 3)}, which the desired object has.`,
      trial: trial === given ? undefined : trial,
      fix: () =>
        write &&
        lab.firstCure(carefulWrites(source, write), (run) => {
          const next = run(trial.args)
          const keepsRest = wiped(given.run).length > 0 || sameOutcome(run(given.args), given.run)
          return !next.error && wiped(next).length <= paths.length - own.length && keepsRest
        }),
    }
  }
}

function* carefulWrites(source: Source, { node, value }: Write): Generator<Fix> {
  const statement = source.statementOf(node)
  if (!value || statement.type !== 'AssignmentStatement' || statement.variables.length > 1) return
  const rewrite = (title: string, lines: string[]): Fix => ({
    title,
    edits: [replace(statement, layOut(source, statement, lines))],
  })
  const target = source.textOf(node)
  if (isAccess(value) || value.type === 'Identifier') {
    yield rewrite(
      'Copy it only when it is set',
      ifThen(source, `${source.textOf(value)} ~= nil`, source.textOf(statement)),
    )
  }
  if (
    value.type === 'TableConstructorExpression' &&
    value.fields.every((field) => field.type !== 'TableValue')
  ) {
    const assignments = value.fields.map((field) => {
      const key = field.type === 'TableKeyString' ? `.${field.key.name}` : `[${source.textOf(field.key)}]`
      return `${target}${key} = ${source.textOf(field.value)}`
    })
    yield rewrite(`Set the keys of ${target} instead of replacing it`, [
      `${target} = ${target} or {}`,
      ...assignments,
    ])
  }
}
