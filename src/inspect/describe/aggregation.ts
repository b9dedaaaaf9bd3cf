// How each field of the template's status comes from the members, and which of theirs never arrive.
import { formatPath, getIn, isObject, isSameJson, type Json, type Path } from '../../kube/json.ts'
import { EACH, stepsOf } from '../../resource/steps.ts'
import { namedKeys } from '../../resource/usage.ts'
import { isGenerationKey } from '../../resource/vocabulary.ts'
import { groupBy } from '../../text/collections.ts'
import { listedAsCode } from '../../text/words.ts'
import { type Combination, combinationOf, follows } from './combinations.ts'
import { Experiments, type Fleet, resultOf, valueAt } from './experiments.ts'
import { leavesOf } from './members.ts'
import type { Row, Script, Table } from './row.ts'

/** Lists are taken whole, and so are maps that no script looks into. */
function fieldsIn(script: Script, value: Json | undefined, path: Path): Path[] {
  const { usage, seen, schema } = script.subject.kind.root.at(stepsOf(path))
  const isOpaque =
    path.length > 1 && usage.children.size === 0 && (seen.length > 0 || schema || usage.uses.has('read'))
  if (!isObject(value) || isOpaque) return value === undefined ? [] : [path]
  return Object.entries(value).flatMap(([key, inner]) => fieldsIn(script, inner, [...path, key]))
}

/** A key that was made up to fill a map stands for any. */
function nameOf({ subject }: Script, path: Path): string {
  const steps = path.map((step, depth) => {
    const { usage, keys } = subject.kind.root.at(stepsOf(path.slice(0, depth)))
    return depth > 1 &&
      usage.children.has(EACH) &&
      !namedKeys(usage).includes(String(step)) &&
      !keys.includes(String(step))
      ? '*'
      : step
  })
  return formatPath(steps)
}

/** The field of a member that the value is a copy of. */
function originOf({ fleets }: Experiments, path: Path): Path | undefined {
  const runs = fleets.flatMap(({ alone }) => alone).filter((trial) => valueAt(trial, path))
  const isCopy = (origin: Path): boolean =>
    runs.every((trial) => isSameJson(getIn(trial.members?.[0], origin), valueAt(trial, path)))
  return [path, ...leavesOf(runs[0]?.members?.[0] ?? {}, ['status'])].find(isCopy)
}

/** For a field that has one value in every fleet of members that are up to date. */
function steady(script: Script, experiments: Experiments, path: Path, value: Json | undefined): Combination {
  const { behind, again, fleets } = experiments
  const { desired } = fleets[0]?.together.args ?? {}
  const isGeneration =
    isGenerationKey(String(path.at(-1))) && value === getIn(desired, ['metadata', 'generation'])
  const waits = behind.map((trial) => valueAt(trial, path) !== value)
  if (isGeneration && waits.includes(true)) {
    const isEven = waits[0] === waits[1] && waits[2] === waits[3]
    return isEven
      ? { does: 'all', detail: "the template's generation, once all members have caught up" }
      : { does: 'other', detail: 'depends on which member is behind' }
  }
  if (isGeneration)
    return { does: 'constant', detail: "the template's generation, even while a member is behind" }
  const earlier = getIn(again.args.desired, path)
  if (!isSameJson(valueAt(again, path), value))
    return isSameJson(valueAt(again, path), earlier)
      ? { does: 'unchanged', detail: 'the template keeps its own' }
      : { does: 'other' }
  const reported = script.trials.filter(
    (trial) => resultOf(trial) && trial.args.items?.length && trial.args.items.every(({ status }) => status),
  )
  const others = reported.filter((trial) => !isSameJson(valueAt(trial, path), value))
  if (others.length === 0)
    return { does: 'constant', detail: typeof value === 'object' ? undefined : JSON.stringify(value) }
  const field = others.find(({ parent, change }) => change?.input === 'desired' && !parent?.parent)?.change
    ?.path
  return { does: 'other', detail: field && `follows the template's ${formatPath(field)}` }
}

function rowOf(script: Script, experiments: Experiments, path: Path): Row & { origin?: Path } {
  const { fleets, blank, again } = experiments
  const observations = experiments.observe(path)
  const [first] = observations
  const telling = observations.findIndex(
    ({ alone, together }) => together && alone.every(Boolean) && !isSameJson(alone[0], alone[1]),
  )
  const shown =
    fleets[telling] ?? fleets[observations.findIndex(({ together }) => together !== undefined)] ?? fleets[0]
  const row = { subject: nameOf(script, path), shownBy: (shown as Fleet).together }
  if (
    observations.every(({ alone, together }) =>
      [together, ...alone].every((value) => isSameJson(value, first?.together)),
    )
  )
    return { ...row, ...steady(script, experiments, path, first?.together) }

  const { does, detail } = combinationOf(observations, valueAt(blank, path))
  const fresh = fleets.find(({ together }) =>
    together.members?.every((member, index) => member === again.members?.[index]),
  )
  if (
    fresh &&
    resultOf(again) &&
    valueAt(fresh.together, path) &&
    !isSameJson(valueAt(again, path), valueAt(fresh.together, path))
  )
    return { ...row, shownBy: again, does: 'other', detail: "depends on the template's earlier status" }
  const origin = originOf(experiments, path)
  const from = !origin
    ? 'worked out from each member'
    : `${origin}` === `${path}`
      ? undefined
      : `from ${formatPath(origin)}`
  const details = [['other', 'merged', 'unchanged'].includes(does) ? undefined : from, detail]
  return { ...row, does, detail: details.filter(Boolean).join(', ') || undefined, origin }
}

/** The outermost fields of a status of which nothing is in any result. */
export function neverArriving(
  status: Json | undefined,
  arrives: (path: Path) => boolean,
  parent: Path = ['status'],
): Path[] {
  return Object.entries(isObject(status) ? status : {}).flatMap(([key, value]) =>
    arrives([...parent, key]) ? neverArriving(value, arrives, [...parent, key]) : [[...parent, key]],
  )
}

export function describeAggregation(script: Script): Table {
  const experiments = new Experiments(script)
  const { fleets, whole } = experiments
  const [example] = fleets
  if (!example)
    return {
      rows: [],
      notChecked: [{ id: 'no-answer', message: 'The script fails on every fleet that was tried.' }],
    }
  const runs = fleets.flatMap(({ together, alone }) => [together, ...alone])
  const paths = [...new Set(runs)].flatMap((trial) =>
    fieldsIn(script, valueAt(trial, ['status']), ['status']),
  )
  const fields = groupBy(paths, (path) => nameOf(script, path)).map(([path]) => ({
    path,
    row: rowOf(script, experiments, path),
  }))
  const rows = fields.map(({ path, row }) => {
    const isUnclear = row.does === 'other' && !row.detail
    const leader = fields.find(
      (other) =>
        isUnclear &&
        other.row.does === 'worst' &&
        follows(experiments.observe(path), experiments.observe(other.path)),
    )
    return leader
      ? { ...row, does: 'worst', detail: `from the member whose ${leader.row.subject} is worst` }
      : row
  })

  // Where the template has a status of its own, a field in the result may not have come from a member.
  const fresh = [
    ...runs,
    ...script.trials.filter(({ args }) => leavesOf(args.desired ?? {}, ['status']).length === 0),
  ]
  const arrives = (path: Path): boolean =>
    fresh.some((trial) => valueAt(trial, path) !== undefined) ||
    rows.some(({ origin = [] }) => path.every((step, i) => origin[i] === step))
  const lost = neverArriving(whole.status, arrives).map((path): Row => {
    const isCollected = getIn({ status: script.subject.reflect(whole) ?? null }, path) !== undefined
    const detail = `a member's never arrives${isCollected ? '' : ', since ReflectStatus leaves it out'}`
    return { subject: nameOf(script, path), does: 'unchanged', detail, shownBy: example.together }
  })
  const unclear = rows.filter(({ does, detail }) => does === 'other' && !detail).map(({ subject }) => subject)
  const message = `No plain rule was found for ${listedAsCode(unclear, 5)}.`
  return {
    rows: [
      ...rows.map(({ origin: _, ...row }) => row),
      ...groupBy(lost, ({ subject }) => subject).map(([row]) => row),
    ],
    notChecked: unclear.length > 0 ? [{ id: 'not-classified', message }] : [],
  }
}
