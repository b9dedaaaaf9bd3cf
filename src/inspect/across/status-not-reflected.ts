import { getIn, type Json, type JsonObject } from '../../kube/json.ts'
import { nearest } from '../../text/nearest.ts'
import { listedAsCode } from '../../text/words.ts'
import type { Check, Sighting } from '../check.ts'
import { formatSteps } from '../flow/shape.ts'
import { type Field, tablesIn } from '../flow/values.ts'
import type { Kind } from '../generate/kind.ts'
import { reportingMember } from '../generate/starts.ts'
import { causeOf } from '../probing/culprit.ts'
import { withValue } from '../probing/inputs.ts'
import type { Lab } from '../probing/lab.ts'
import { didYouMean } from '../probing/wording.ts'
import { renameKey } from '../source/edits.ts'
import { isAccess, keyOf } from '../source/nodes.ts'

/** Only a ReflectStatus can put these into a status: Karmada's own scripts take them from `metadata`. */
const FROM_METADATA = ['generation', 'resourceTemplateGeneration']

const MAX_RESPELT = 20

const namedBeside = (kind: Kind, { steps }: Field): string[] => kind.namedAt(steps.slice(2, -1))

function isNeverReflected(kind: Kind, field: Field, member: JsonObject, status: Json | undefined): boolean {
  const steps = field.steps.slice(2)
  const key = steps.at(-1)
  if (!key || !field.uses.has('read') || field.writes.size > 0) return false
  if (kind.reflection === 'whole')
    return (
      steps.length === 1 && FROM_METADATA.includes(key) && kind.root.at(['status', key]).seen.length === 0
    )
  if (getIn(status, steps) !== undefined || typeof getIn(status, steps.slice(0, -1)) !== 'object')
    return false
  const holders = tablesIn(kind.reflectedAt(steps.slice(0, -1)))
  if (
    holders.some(({ entries }) => entries.has(key)) ||
    (kind.reflectedAt(steps).length > 0 && !kind.originOf(steps))
  )
    return false
  const origin = kind.originOf(steps)
  if (origin) {
    // A copy may leave out zeros and empty values, so their absence proves nothing.
    const held = getIn(member, origin)
    const filled = held === 0 ? (withValue(member, origin, 1) as JsonObject) : member
    const reflected = filled === member ? status : kind.reflect(filled)
    return Boolean(getIn(filled, origin)) && reflected !== undefined && getIn(reflected, steps) === undefined
  }
  return (
    holders.length > 0 && holders.every(({ rest, computedKeys }) => rest.length + computedKeys.length === 0)
  )
}

function meantFor(kind: Kind, field: Field): string | undefined {
  const unread = namedBeside(kind, field).filter((key) => !field.parent?.children.has(key))
  return nearest(String(field.steps.at(-1)), unread)
}

function* sightingOf({ source, kind }: Lab, fields: Field[], meant?: string): Generator<Sighting> {
  const node = fields[0] && source.spellingOf(fields[0])
  if (!node) return
  const names = listedAsCode(
    fields.map(({ steps }) => formatSteps(steps.slice(1))),
    3,
  )
  const [verb, pronoun] = fields.length > 1 ? ['are', 'them'] : ['is', 'it']
  const reason =
    kind.reflection === 'whole' ? 'only a ReflectStatus could add' : 'ReflectStatus never returns'
  yield {
    range: source.rangeFor(node),
    message: `${names} ${verb} nil in every item, because ${reason} ${pronoun}${didYouMean(meant)}`,
    cause: isAccess(node) ? causeOf(source, node) : undefined,
    fix: () => (meant && keyOf(node) !== undefined ? renameKey(node, meant) : undefined),
  }
}

export const statusNotReflected: Check = {
  *probe(lab) {
    const { kind, operation } = lab
    const isKnown = kind.reflection === 'script' || kind.reflection === 'whole'
    if (operation !== 'AggregateStatus' || !isKnown || !lab.isFirst('reflected')) return
    const member = reportingMember(kind)
    const status = kind.reflect(member)
    const lost = (kind.itemStatus?.descendants() ?? []).filter((field) =>
      isNeverReflected(kind, field, member, status),
    )
    // Each misspelling is a fault of its own, and the rest are one omission.
    const misspelt = lost.slice(0, MAX_RESPELT).filter((field) => meantFor(kind, field))
    for (const field of misspelt) yield* sightingOf(lab, [field], meantFor(kind, field))
    yield* sightingOf(
      lab,
      lost.filter((field) => !misspelt.includes(field)),
    )
  },
}
