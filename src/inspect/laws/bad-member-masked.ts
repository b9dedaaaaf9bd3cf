// Finds a verdict of the template that stays good while one of its clusters has failed.
// Users and tools that watch the template then see nothing wrong.
//
//   for _, item in ipairs(items) do phase = item.status.phase end
import { getIn, isObject, type Json, type JsonObject, type Path, textAt, withIn } from '../../kube/json.ts'
import { type Sign, signsIn } from '../../resource/signs.ts'
import { stepsOf } from '../../resource/steps.ts'
import { soundsUnwell } from '../../resource/vocabulary.ts'
import {
  aggregate,
  causeAt,
  failedLike,
  isVerdict,
  leavesOf,
  statusAfter,
  wellReporter,
} from '../evidence/aggregation.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Subject, Violation } from '../rule.ts'
import type { Trial } from '../search/input.ts'

export const badMemberMasked: Law = {
  id: 'bad-member-masked',
  title: 'A failed cluster is hidden',
  lesson: 'The template looks well while one cluster has failed. Let the worst report win.',
  operations: ['AggregateStatus'],
  *check(script) {
    const well = wellReporter(script.subject)
    for (const failed of failedLike(script.subject, well, (each) =>
      withIllTexts(script.subject, well, each),
    )) {
      const [first] = masks(script, well, failed)
      if (first) return yield first
    }
  },
}

/** The texts of a status that InterpretHealth compares with constants, whatever their keys. */
function testedTexts(
  { sources }: Subject,
  status: Json | undefined,
): { path: Path; value: string; constants: string[] }[] {
  return leavesOf(status).flatMap(({ path, value }) => {
    const { constants = [] } =
      sources.InterpretHealth?.flow.inputs.observed.at(stepsOf(['status', ...path])) ?? {}
    const texts = [...constants].filter((each) => typeof each === 'string').filter(Boolean)
    const isProse = /reason|message|error/i.test(String(path.at(-1)))
    return typeof value === 'string' && texts.length > 0 && !isProse ? { path, value, constants: texts } : []
  })
}

/** A real failure shows in every text that InterpretHealth tests, so a script may trust any one of them. */
function withIllTexts(subject: Subject, well: JsonObject, failed: JsonObject): JsonObject {
  return testedTexts(subject, well.status).reduce((member, { path, value, constants }) => {
    const field = subject.kind.root.at(stepsOf(['status', ...path]))
    const ill = [...constants.filter(soundsUnwell), 'Failed', ...(field.schema?.enum ?? [])].find(
      (each) => each !== value && field.allows(each),
    )
    return getIn(member.status, path) === value
      ? (withIn(member, ['status', ...path], ill ?? value) as JsonObject)
      : member
  }, failed)
}

/** A condition such as Created never turns false, so only one that sums the object up can hide a failure. */
function isSummary({ sources }: Subject, status: Json | undefined, { path }: Sign): boolean {
  const type = textAt(status, ...path.with(-1, 'type'))
  const tested = sources.InterpretHealth?.flow.inputs.observed.at(
    stepsOf(['status', ...path.with(-1, 'type')]),
  )
  return /^(Ready|Available|Healthy)$/.test(type) || !!tested?.constants.has(type)
}

/** A field such as `jobStatus` is as often a map as a phase, and is only guessed to be a text. */
function mayBeMap({ kind }: Subject, { path }: Sign): boolean {
  const { key, shownType, usage } = kind.root.at(stepsOf(['status', ...path]))
  return key.endsWith('Status') && !shownType && usage.constants.size === 0 && usage.uses.has('read')
}

function verdictsIn(subject: Subject, trial: Trial): Pick<Sign, 'name' | 'path' | 'value' | 'isSure'>[] {
  const status = statusAfter(trial)
  const signs = signsIn(status).filter(
    ({ path }) => !/member\d/.test(`${path}`) && isObject(getIn(status, path.slice(0, -1))),
  )
  // Lists other than conditions have an entry for each cluster.
  const summaries = signs.filter((sign) =>
    sign.form === 'condition'
      ? isSummary(subject, status, sign)
      : isVerdict(sign) && sign.path.every((step) => typeof step === 'string') && !mayBeMap(subject, sign),
  )
  const tested = testedTexts(subject, status).map(({ path, value }) => ({
    name: `\`status.${path.join('.')}\``,
    path,
    value,
    isSure: true,
  }))
  return [...tested, ...summaries.map((sign) => ({ ...sign, isSure: sign.isSure || sign.form === 'phase' }))]
}

function* masks(script: ReviewedScript, well: JsonObject, failed: JsonObject): Generator<Violation> {
  const { subject } = script
  const [allWell, allFailed] = [aggregate(script, '', [well, well]), aggregate(script, '', [failed, failed])]
  const verdicts = verdictsIn(subject, allWell)
  if (verdicts.length === 0 || allFailed.run.error) return
  const mixtures = [
    aggregate(script, 'a failed cluster before a healthy one', [failed, well]),
    aggregate(script, 'a failed cluster after a healthy one', [well, failed]),
  ]
  const healthyTexts = testedTexts(subject, well.status)
  // A merged list may hold one type of condition twice.
  const answerOf = (trial: Trial, name: string): string =>
    [...new Set(verdictsIn(subject, trial).flatMap((each) => (each.name === name ? each.value : [])))]
      .sort()
      .join()

  for (const { name, path, value, isSure } of verdicts) {
    // InterpretHealth's own verdict outranks how a word sounds.
    const isHealthy = healthyTexts.some((each) => `${each.path}` === `${path}` && each.value === value)
    if (typeof value === 'string' && soundsUnwell(value) && !isHealthy) continue
    const good = answerOf(allWell, name)
    const masking = mixtures.filter((mixture) => answerOf(mixture, name) === good)
    const [trial] = masking
    // Where the words do not say which way is good, "any member" may be meant.
    if (!trial || answerOf(allFailed, name) === good || (!isSure && masking.length > 1)) continue
    yield {
      range: script.blame(trial, ['status', ...path]),
      message: `For ${trial.name}, ${name} is still \`${value}\`, as if both were healthy.`,
      cause: causeAt(script, script.record(trial), path),
      shownBy: trial,
    }
  }
}
