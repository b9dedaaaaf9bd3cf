import { getIn, type Path } from '../../kube/json.ts'
import { titleOf } from '../../kube/objects.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { MAX_FIXES } from '../../placement/hub.ts'
import type { Misconfiguration } from '../../placement/misconfiguration.ts'
import { GROUP, type Hub, PLACEMENT_LABEL, type Stored } from '../../placement/model.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { nearest } from '../../text/nearest.ts'

type Id = Diagnostic['id']

const warning = (id: Id, message: string, source: SourceDocument, path: Path): Diagnostic => ({
  id,
  severity: 'warning',
  message,
  range: source.rangeOf(path, typeof getIn(source.value, path) === 'object' ? 'key' : 'value'),
})

/** One finding for a slip that is made in several resources. It names the first. */
function once(slips: { source: SourceDocument }[], id: Id, path: Path, predicate: string): Diagnostic[] {
  const source = slips[0]?.source
  const more = slips.length > 1 ? ` (and ${slips.length - 1} more)` : ''
  return source ? [warning(id, `${titleOf(source.value)}${more} ${predicate}`, source, path)] : []
}

export const misconfigured = ({ message, source, path }: Misconfiguration): Diagnostic => ({
  id: 'misconfigured',
  severity: 'error',
  message,
  range: source.rangeOf(path),
})

/** A hub takes any text for a toleration's operator, and one that it does not know tolerates nothing. */
export function unknownOperators({ spec, source }: Stored<'Placement'>): Diagnostic[] {
  const known = ['Equal', 'Exists']
  const slips = [...(spec.tolerations ?? []).entries()].filter(
    ([, { operator }]) => operator && !known.includes(operator),
  )
  return slips.slice(0, MAX_FIXES).map(([index, { operator }]) => {
    const path = ['spec', 'tolerations', index, 'operator']
    const message = `With the operator "${operator}" this toleration fits no taint. A hub knows only Equal and Exists.`
    const meant = nearest(operator, known)
    const fix = meant ? source.fixFor(`Change to ${meant}`, [{ path, value: meant }], 'follow') : undefined
    return { ...warning('unknown-operator', message, source, path), fix }
  })
}

export const unlabelledDecisions = (hub: Hub): Diagnostic[] =>
  once(
    [...hub.PlacementDecision.values()].filter(({ metadata }) => !metadata.labels?.[PLACEMENT_LABEL]),
    'unlabelled-decision',
    ['metadata'],
    `lacks the label ${PLACEMENT_LABEL}, so Steady ignores it and Balance counts it as another Placement’s.`,
  )

/** What was pasted and counts for nothing, or for something else than it seems to. */
export function strays(hub: Hub): Diagnostic[] {
  return [
    ...once(
      [...hub.AddOnPlacementScore.values()].filter(
        ({ metadata }) => !hub.ManagedCluster.has(metadata.namespace),
      ),
      'stray-score',
      ['metadata', 'namespace'],
      'counts for no cluster: its namespace must be the name of one.',
    ),
    ...unlabelledDecisions(hub),
    ...once(
      [...hub.ManagedClusterSetBinding.values()].filter(
        ({ metadata: { name }, spec }) =>
          !hub.ManagedClusterSet.has(name) || (spec?.clusterSet ?? name) !== name,
      ),
      'missing-set',
      ['metadata', 'name'],
      'must have the name of a ManagedClusterSet that is here, and the same in spec.clusterSet.',
    ),
  ]
}

export function notScheduled({ metadata, source }: Stored<'Placement'>): Diagnostic[] {
  const { deletionTimestamp, annotations } = metadata
  if (!deletionTimestamp && annotations?.[`${GROUP}/experimental-scheduling-disable`] !== 'true') return []
  const cause = deletionTimestamp ? 'it is being deleted' : 'an annotation disables scheduling'
  const message = `A hub leaves this Placement's decisions as they are, because ${cause}.`
  return [warning('not-scheduled', message, source, ['metadata'])]
}
