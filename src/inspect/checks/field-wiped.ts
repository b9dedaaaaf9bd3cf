import type { Run } from '../../karmada/types.ts'
import { formatPath, getIn, isObject, type Json, type Path } from '../../kube/json.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Check, Sighting } from '../check.ts'
import { sameOutcome } from '../probing/difference.ts'
import { changed } from '../probing/inputs.ts'
import type { Lab, ProbeRun } from '../probing/lab.ts'
import { ifThen, layOut, replace } from '../source/edits.ts'
import { isAccess, keyOf } from '../source/nodes.ts'
import { leadsTo, originsOf } from '../source/origins.ts'
import type { Source } from '../source/source.ts'
import { type Write, writesIn } from '../source/writes.ts'

export const fieldWiped: Check = {
  *probe(lab) {
    const { operation, given } = lab
    if (operation !== 'Retain' && operation !== 'ReviseReplica') return
    yield* wipesIn(lab, given)
    const { desired, observed } = given.args
    if (operation !== 'Retain' || !isObject(desired?.spec)) return
    for (const key of Object.keys(desired.spec)) {
      const path = ['spec', key]
      // A whole `spec` that is copied takes its keys along without their being read.
      if (getIn(observed, path) === undefined || !lab.wasRead('observed', ['spec'])) continue
      const args = changed(given.args, 'observed', path, undefined)
      yield* wipesIn(lab, lab.probe(`an observed object without ${formatPath(path)}`, args))
    }
  },
}

function wipedPaths(source: Source, desired: Json | undefined, { results }: Run): Path[] {
  const cleared = writesIn(source).filter(({ value }) => value?.type === 'NilLiteral')
  const isCleared = (path: Path): boolean =>
    cleared.some(({ node }) => {
      if (keyOf(node) !== undefined || !isAccess(node)) return keyOf(node) === path.at(-1)
      // A computed key may be any key of its table.
      const origins = originsOf(source, node)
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

function* wipesIn(lab: Lab, trial: ProbeRun): Generator<Sighting> {
  const { source, given } = lab
  const wiped = (run: Run): Path[] => wipedPaths(source, trial.args.desired, run)
  const paths = wiped(trial.run)
  const byWrite = new Map<Write['node'] | undefined, { write?: Write; paths: Path[] }>()
  for (const path of paths) {
    const write = overwriteOf(source, path)
    const group = byWrite.get(write?.node) ?? { write, paths: [] }
    group.paths.push(path)
    byWrite.set(write?.node, group)
  }
  for (const { write, paths: own } of byWrite.values()) {
    const names = own.slice(0, 3).map((path) => `\`${formatPath(path)}\``)
    const list = `${names.join(', ')}${own.length > 3 ? ` and ${own.length - 3} more` : ''}`
    yield {
      range: source.rangeFor(write ? source.statementOf(write.node) : source.returnOn(trial.run.returnLine)),
      message: `${trial === given ? 'The' : `For ${trial.name}, the`} result lacks ${list}, which the desired object has.`,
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

/** The assignment to a path, or to its nearest ancestor. `x = x or {}` overwrites nothing. */
function overwriteOf(source: Source, path: Path): Write | undefined {
  const candidates = writesIn(source).flatMap((write) => {
    const { node, value } = write
    if (!isAccess(node) || (value && source.textOf(value).startsWith(`${source.textOf(node)} or`))) return []
    const origin = originsOf(source, node).find((each) => each.input === 'desired' && leadsTo(each, path))
    return origin ? { write, depth: origin.steps.length } : []
  })
  return candidates.reverse().sort((a, b) => b.depth - a.depth)[0]?.write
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
