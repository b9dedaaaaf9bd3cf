// Which fields of an input bear on which parts of the result, found by changing one field at a time.
import type { InputName } from '../../karmada/operations.ts'
import { formatPath, getIn, isObject, type Json, type JsonObject, type Path } from '../../kube/json.ts'
import { fill } from '../../resource/fill.ts'
import { EACH, formatSteps, type Steps, stepsOf } from '../../resource/steps.ts'
import { withPossible } from '../search/field-changes.ts'
import { type Change, type Trial, withChange } from '../search/input.ts'
import { valueIn } from '../search/places.ts'
import { leavesOf, valuesInTurn } from './members.ts'
import type { Script } from './row.ts'

const MAX_COURSES = 6

export interface Effect {
  /** The field that was changed, with `[]` for any item. */
  field: string
  path: Path
  value: Json
  before: Trial
  after: Trial
}

/** Sets a field to a value that it does not have. */
function marking(
  { subject }: Script,
  trial: Trial,
  input: InputName,
  path: Path,
  turn: number,
): Change | undefined {
  const { root } = subject.kind
  const object = valueIn(trial.args, input) as JsonObject
  const [value] = [turn, turn + 1]
    .flatMap((each) => valuesInTurn(root.at(stepsOf(path)), getIn(object, path) ?? null, each))
    .filter((each) => withPossible(root, object, path, each))
  if (value === undefined) return undefined
  return {
    ...{ holder: 'an object', words: `with another ${formatPath(path)}`, input, path, value },
    apply({ args }) {
      const result = withPossible(root, valueIn(args, input) as JsonObject, path, value)
      return result && { args: { ...args, [input]: result } }
    },
  }
}

/** A made-up key of a map stands for any. */
export function fieldName({ subject }: Script, path: Path): string {
  const steps: Steps = stepsOf(path).map((step, depth, all) => {
    const { usage, keys } = subject.kind.root.at(all.slice(0, depth))
    return step !== EACH && usage.children.has(EACH) && !keys.includes(step) ? '*' : step
  })
  return formatSteps(steps)
}

/** The pod template that a path leads into, which is better named than each of its fields. */
export function podTemplateOf({ subject }: Script, path: Path): Path | undefined {
  const depth = path.findIndex(
    (_, end) => subject.kind.root.at(stepsOf(path.slice(0, end))).goType === 'PodTemplateSpec',
  )
  return depth < 0 ? undefined : path.slice(0, depth)
}

/** What is passed on whole is never read field by field, so it gets the fields that are usual in it. */
function filled(script: Script, trial: Trial, input: InputName): Trial {
  const object = valueIn(trial.args, input)
  if (!isObject(object) || trial.parent) return trial
  const { status: _, ...whole } = fill(object, script.subject.kind.root) as JsonObject
  const next = script.run({ ...trial, args: { ...trial.args, [input]: { ...object, ...whole } } })
  return next.run.results ? next : trial
}

/** For each course of the script, the run after each field that it read has been given another value. */
export function effectsOf(script: Script, input: InputName): Effect[] {
  const courses = script.distinct
    .filter(({ run, origin }) => run.results && origin === 'generated')
    .slice(0, MAX_COURSES)
  return courses.flatMap((course) => {
    const before = filled(script, course, input)
    const reads = (before.run.reads ?? [])
      .filter((read) => read.input === input)
      .map(({ path }) => formatPath(path))
    const isLookedInto = (text: string): boolean =>
      reads.some((read) => read.startsWith(`${text}.`) || read.startsWith(`${text}[`))
    /** The field that the script read and passed on whole. */
    const usedPart = (path: Path): Path | undefined =>
      path
        .map((_, end) => path.slice(0, end + 1))
        .find((part) => reads.includes(formatPath(part)) && !isLookedInto(formatPath(part)))
    const paths = leavesOf(valueIn(before.args, input) as JsonObject).filter(
      (path) => path.length > 1 && (usedPart(path) ?? podTemplateOf(script, path)),
    )
    return paths.flatMap((path, turn): Effect | Effect[] => {
      const change = marking(script, before, input, path, turn + 2)
      const changed = change && withChange(before, change)
      const after = changed && script.run(changed)
      return after?.run.results
        ? {
            field: fieldName(script, usedPart(path) ?? path),
            path,
            value: change?.value ?? null,
            before,
            after,
          }
        : []
    })
  })
}
