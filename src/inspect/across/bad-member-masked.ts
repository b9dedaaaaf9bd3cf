import type { StatusItem } from '../../karmada/types.ts'
import { getIn, isObject, type Json } from '../../kube/json.ts'
import type { Check, Sighting } from '../check.ts'
import type { Scalar } from '../flow/shape.ts'
import { healthyMember } from '../generate/generate.ts'
import { soundsUnwell } from '../generate/words.ts'
import { withValue } from '../probing/inputs.ts'
import type { Lab, ProbeRun } from '../probing/lab.ts'
import { writeOf } from '../source/writes.ts'
import { type HealthField, polesOf, verdictsIn } from './health-fields.ts'

const MAX_BAD_VALUES = 4
const MAX_VERDICTS = 50

/** A member in trouble. */
interface Trouble {
  status: Json
  /** Whether only an answer that depends on the order of the clusters counts, since "any" may be meant. */
  needsOrder: boolean
}

const withValues = (status: Json, values: [HealthField['path'], Scalar][]): Json =>
  values.reduce((rest, [path, value]) => withValue(rest, path, value) ?? null, status)

export const badMemberMasked: Check = {
  *probe(lab) {
    const { kind, operation } = lab
    if (operation !== 'AggregateStatus' || !lab.isGuess || !lab.isFirst('masked')) return
    const member = healthyMember(kind)
    const status = kind.reflect(member) ?? {}
    const verdicts = verdictsIn(kind, status, (steps) => kind.originOf(steps)).slice(0, MAX_VERDICTS)
    const poles = verdicts.map((verdict) => ({ ...verdict, ...polesOf(kind, member, status, verdict) }))
    const good = withValues(
      status,
      poles.map(({ path, good: value }) => [path, value]),
    )

    // A real failure shows in every verdict at once, so a script may trust any one of them.
    const rounds = Math.min(MAX_BAD_VALUES, Math.max(1, ...poles.map(({ bad }) => bad.length)))
    const isSure = poles.every((pole) => pole.isSure || typeof pole.good === 'boolean')
    const troubles = Array.from(
      { length: rounds },
      (_, round): Trouble => ({
        status: withValues(
          good,
          poles.map(({ path, bad }) => [path, bad[round % bad.length] ?? false]),
        ),
        needsOrder: !isSure,
      }),
    )
    const counts = Object.keys(isObject(good) ? good : {}).filter(
      (key) => /ready|^available|^healthy/i.test(key) && typeof getIn(good, [key]) === 'number',
    )
    if (counts.length > 0)
      troubles.push({
        status: withValues(
          good,
          counts.map((key) => [[key], 0]),
        ),
        needsOrder: true,
      })
    for (const trouble of troubles) yield* masks(lab, good, trouble)
  },
}

function* masks(lab: Lab, good: Json, { status: bad, needsOrder }: Trouble): Generator<Sighting> {
  const { source, given, kind } = lab
  const aggregate = (name: string, ...areWell: boolean[]): ProbeRun & { verdicts: HealthField[] } => {
    const items = areWell.map(
      (isWell, index): StatusItem => ({
        clusterName: `member${index + 1}`,
        applied: true,
        health: isWell ? 'Healthy' : 'Unhealthy',
        status: isWell ? good : bad,
      }),
    )
    const trial = lab.probe(name, { ...given.args, items })
    const result = getIn(trial.run.results, ['aggregatedStatus', 'status'])
    return { ...trial, verdicts: verdictsIn(kind, result, (steps) => ['status', ...steps]) }
  }
  const [allGood, allBad] = [
    aggregate('two healthy clusters', true, true),
    aggregate('two failed clusters', false, false),
  ]
  if (allGood.verdicts.length === 0 || allBad.run.error) return
  const mixtures = [
    aggregate('a failed cluster before a healthy one', false, true),
    aggregate('a failed cluster after a healthy one', true, false),
  ]

  // A merged list may hold one type of condition twice.
  const answerOf = ({ verdicts }: typeof allGood, name: string): string =>
    [...new Set(verdicts.filter((verdict) => verdict.name === name).map(({ value }) => value))].sort().join()
  const isVerdict = ({ path, isPolar, value }: HealthField): boolean =>
    typeof path.at(-2) === 'number' ? isPolar : typeof value === 'boolean' || !soundsUnwell(value)
  for (const { name, path, value, isPolar } of allGood.verdicts.filter(isVerdict).slice(0, MAX_VERDICTS)) {
    const well = answerOf(allGood, name)
    const masking = mixtures.filter((mixture) => answerOf(mixture, name) === well)
    const [trial] = masking
    if (!trial || answerOf(allBad, name) === well || ((needsOrder || !isPolar) && masking.length > 1))
      continue
    yield {
      range: source.rangeFor(
        writeOf(source, ['status', ...path.filter((step, i) => i === 0 || step !== 'status')])?.node,
      ),
      message: `For ${trial.name}, ${name} is still \`${value}\`, as if both were healthy.`,
      cause: 'masked',
      trial,
    }
  }
}
