// Finds a field that AggregateStatus reads from the items and ReflectStatus never puts there.
// It counts as nil, so the template shows nothing, or 0, for ever.
//
//   failed = failed + (item.status.failed or 0)    -- and ReflectStatus returns only `active`
import { getIn, type Json, type JsonObject, withIn } from '../../kube/json.ts'
import { formatSteps } from '../../resource/steps.ts'
import { nearest } from '../../text/nearest.ts'
import { listedAsCode } from '../../text/words.ts'
import { wellReporter } from '../evidence/aggregation.ts'
import { isBlank } from '../evidence/losses.ts'
import { causeOf } from '../fixes/culprit.ts'
import { type InputField, tablesIn } from '../flow/values.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Subject, Violation } from '../rule.ts'
import { renameKey } from '../source/edits.ts'
import { isAccess, keyOf } from '../source/nodes.ts'
import { didYouMean } from '../wording.ts'

/** Only a ReflectStatus can put these into a status: Karmada's own scripts take them from `metadata`. */
const FROM_METADATA = ['generation', 'resourceTemplateGeneration']
const MAX_RESPELT = 20

export const statusNotReflected: Law = {
  id: 'status-not-reflected',
  title: 'A field is never reflected',
  lesson:
    'A status item holds only what ReflectStatus returned, so the template shows nothing, or 0, for ever.',
  outranks: ['near-name'],
  operations: ['AggregateStatus'],
  *check(script) {
    const { subject } = script
    if (subject.reflection !== 'script' && subject.reflection !== 'whole') return
    const member = wellReporter(subject)
    const status = subject.reflect(member)
    const lost = (subject.itemStatus?.descendants() ?? []).filter((field) =>
      isNeverReflected(script, field, member, status),
    )
    // Each misspelling is a fault of its own, and the rest are one omission.
    const misspelt = lost.slice(0, MAX_RESPELT).filter((field) => meantFor(subject, field))
    for (const field of misspelt) yield* violationFor(script, [field], meantFor(subject, field))
    yield* violationFor(
      script,
      lost.filter((field) => !misspelt.includes(field)),
    )
  },
}

function isNeverReflected(
  { subject, exploration }: ReviewedScript,
  field: InputField,
  member: JsonObject,
  status: Json | undefined,
): boolean {
  const steps = field.steps.slice(2)
  const key = steps.at(-1)
  if (!key || !field.uses.has('read') || field.writes.size > 0) return false
  if (subject.reflection === 'whole')
    return (
      steps.length === 1 &&
      FROM_METADATA.includes(key) &&
      subject.kind.root.at(['status', key]).seen.length === 0
    )
  if (getIn(status, steps) !== undefined || typeof getIn(status, steps.slice(0, -1)) !== 'object')
    return false

  const origin = subject.originOf(steps)
  const holders = tablesIn(subject.reflectedAt(steps.slice(0, -1)))
  const isNamed = holders.some(({ entries }) => entries.has(key))
  // ReflectStatus may set it only for some members, and the search has looked for those.
  const isEverReflected = (): boolean =>
    exploration.trials.some(
      ({ members, args }) => members && args.items?.some((item) => getIn(item.status, steps) !== undefined),
    )
  if (!origin) {
    const hasOnlyNamedKeys = holders.every(
      ({ rest, computedKeys }) => rest.length + computedKeys.length === 0,
    )
    return !isNamed && subject.reflectedAt(steps).length === 0 && holders.length > 0 && hasOnlyNamedKeys
  }
  // A copy may leave out zeros and empty values, so their absence proves nothing.
  const filled = getIn(member, origin) === 0 ? (withIn(member, origin, 1) as JsonObject) : member
  const reflected = subject.reflect(filled)
  return (
    !isBlank(getIn(filled, origin)) &&
    reflected !== undefined &&
    getIn(reflected, steps) === undefined &&
    !isEverReflected()
  )
}

function meantFor(subject: Subject, { steps, parent }: InputField): string | undefined {
  const unread = subject.namedAt(steps.slice(2, -1)).filter((key) => !parent?.children.has(key))
  return nearest(String(steps.at(-1)), unread)
}

function* violationFor(
  { source, subject }: ReviewedScript,
  fields: InputField[],
  meant?: string,
): Generator<Violation> {
  const node = fields[0] && source.spellingOf(fields[0])
  if (!node) return
  const names = fields.map(({ steps }) => formatSteps(steps.slice(1)))
  const [verb, pronoun] = fields.length > 1 ? ['are', 'them'] : ['is', 'it']
  const reason =
    subject.reflection === 'whole' ? 'only a ReflectStatus could add' : 'ReflectStatus never returns'
  yield {
    range: source.rangeFor(node),
    message: `${listedAsCode(names, 3)} ${verb} nil in every item, because ${reason} ${pronoun}${didYouMean(meant)}`,
    cause: isAccess(node) ? causeOf(source, node) : undefined,
    choices: meant && keyOf(node) !== undefined ? [renameKey(node, meant)] : [],
  }
}
