import { getIn, type Json } from '../../kube/json.ts'
import { nearest } from '../../text/nearest.ts'
import type { Check, Sighting } from '../check.ts'
import { EACH, formatSteps } from '../flow/shape.ts'
import { type Field, tablesIn } from '../flow/values.ts'
import type { Kind } from '../generate/kind.ts'
import { reportingMember } from '../generate/starts.ts'
import { causeOf } from '../probing/culprit.ts'
import type { Lab } from '../probing/lab.ts'
import { didYouMean } from '../probing/wording.ts'
import { renameKey } from '../source/edits.ts'
import { isAccess, keyOf } from '../source/nodes.ts'

/** Only a ReflectStatus can put these into a status: Karmada's own scripts take them from `metadata`. */
const FROM_METADATA = ['generation', 'resourceTemplateGeneration']

const namedBeside = (kind: Kind, { steps }: Field): string[] => kind.namedAt(steps.slice(2, -1))

function isNeverReflected(kind: Kind, field: Field, member: Json, status: Json | undefined): boolean {
  const steps = field.steps.slice(2)
  const key = steps.at(-1)
  if (!key || !field.uses.has('read') || field.writes.size > 0) return false
  if (kind.reflection === 'whole')
    return (
      steps.length === 1 && FROM_METADATA.includes(key) && kind.root.at(['status', key]).seen.length === 0
    )
  if (getIn(status, steps) !== undefined || typeof getIn(status, steps.slice(0, -1)) !== 'object')
    return false
  if (namedBeside(kind, field).includes(key)) return false
  // A copy may leave out zeros and empty values, so their absence proves nothing.
  const origin = kind.originOf(steps)
  if (origin) return Boolean(getIn(member, origin))
  const holders = tablesIn(kind.reflectedAt(steps.slice(0, -1)))
  return (
    holders.length > 0 && holders.every(({ rest, computedKeys }) => rest.length + computedKeys.length === 0)
  )
}

function sightingOf({ source, kind }: Lab, field: Field): Sighting {
  const node = source.spellingOf(field)
  const name = formatSteps(field.steps.slice(1))
  const unread = namedBeside(kind, field).filter((key) => !field.parent?.children.has(key))
  const meant = nearest(String(field.steps.at(-1)), unread)
  const reason =
    kind.reflection === 'whole' ? 'only a ReflectStatus could add it' : 'ReflectStatus never returns it'
  return {
    range: source.rangeFor(node),
    message: `\`${name}\` is nil in every item, because ${reason}${didYouMean(meant)}`,
    cause:
      kind.reflection === 'whole' ? 'no ReflectStatus' : isAccess(node) ? causeOf(source, node) : undefined,
    fix: () => (meant && node && keyOf(node) !== undefined ? renameKey(node, meant) : undefined),
  }
}

export const statusNotReflected: Check = {
  *probe(lab) {
    const { kind, operation } = lab
    if (
      operation !== 'AggregateStatus' ||
      !['script', 'whole'].includes(kind.reflection) ||
      !lab.isFirst('reflected')
    )
      return
    const member = reportingMember(kind)
    const status = kind.reflect(member)
    for (const field of kind.itemStatus?.descendants() ?? []) {
      if (field.steps.at(-1) !== EACH && isNeverReflected(kind, field, member, status))
        yield sightingOf(lab, field)
    }
  },
}
