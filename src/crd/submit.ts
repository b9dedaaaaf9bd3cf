import { isSpent } from '../cel/runtime/meter.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { type Diagnostic, isError, type Unchecked } from '../text/diagnostic.ts'
import { type CrdSource, readCrds } from './read-crds.ts'
import {
  mistypedOldValue,
  oldObjectFault,
  oldObjectsOf,
  otherIdentity,
  unpairedOldObject,
  withoutOldObject,
  withoutVersion,
} from './request/old-objects.ts'
import { type ObjectFile, readObjects, typeOfObject } from './request/read-objects.ts'
import { OVER_WORKLOAD, withinWorkload } from './request/workload.ts'
import { admissionOf, type RequestKind, routeOf, type Sent } from './send.ts'

export type CrdInput = 'crd' | 'object' | 'old'

export interface CrdTexts extends Record<CrdInput, string> {
  /** Absent: an update for each object that has an old one, and otherwise a create. */
  request?: RequestKind
}

/** Everything that follows from the three texts, as far as each can be read. */
export interface Submission {
  diagnostics: Record<CrdInput, Diagnostic[]>
  crds: CrdSource[]
  sent: Sent[]
  /** The documents that each text holds and has no use for. */
  unused: Record<CrdInput, Unchecked[]>
  /** The CRDs and objects that came after a limit on work was reached. */
  unreached: SourceDocument[]
}

function faultsOfOld({ object, old, request, route }: Sent): Diagnostic[] {
  if (!route || request === 'create') return []
  const fault = oldObjectFault(route.crd.source, object, old)
  if (fault || !old) return fault ? [fault] : []
  const { schema, namespaced } = route.endpoint
  return [
    request === 'status' ? otherIdentity(object, old, namespaced) : undefined,
    withoutVersion(old),
    mistypedOldValue(old, schema),
  ].flatMap((each) => each ?? [])
}

/** `isGiven`: something was typed as the old object, so an update was meant. */
function oldDiagnostics({ objects, diagnostics }: ObjectFile, sent: Sent[], isGiven: boolean): Diagnostic[] {
  if (diagnostics.some(isError) || sent.length === 0) return diagnostics
  const used = new Set(sent.map(({ old }) => old))
  const unpaired = objects.find((old) => !used.has(old))
  const created = isGiven && sent.find(({ request }) => request === 'create')
  return [
    ...diagnostics,
    ...overLimit(...withinWorkload(objects, ({ value }) => value)),
    ...sent.flatMap(faultsOfOld),
    ...(unpaired ? [unpairedOldObject(unpaired)] : []),
    ...(created ? [withoutOldObject(created.object)] : []),
  ]
}

/** A text of which not even the first document can be checked is refused. */
const overLimit = (taken: unknown[], left: unknown[]): Diagnostic[] =>
  taken.length === 0 && left.length > 0
    ? [{ id: 'input-limit', severity: 'error', message: `This is too large to check. ${OVER_WORKLOAD}.` }]
    : []

export function submit(texts: CrdTexts): Submission {
  const file = readCrds(texts.crd)
  const read = readObjects(texts.object, file.crds)
  const oldText = texts.request === 'create' ? '' : texts.old
  const olds = readObjects(oldText, file.crds)
  const [objects, objectsLeft] = withinWorkload(read.objects, ({ value }) => value)
  const kindOf = ({ definition }: CrdSource): string | undefined => definition.spec?.names?.kind
  const wanted = new Set<string | undefined>(objects.map(({ value }) => typeOfObject(value).kind))
  const [crds, crdsLeft] = withinWorkload(
    file.crds.toSorted((a, b) => Number(wanted.has(kindOf(b))) - Number(wanted.has(kindOf(a)))),
    ({ document }) => document.value,
  )
  const kindsLeft = new Set(crdsLeft.map(kindOf))

  const partners = oldObjectsOf(objects, olds.objects)
  const paired = objects.map((object, index): Sent => {
    const old = partners[index]
    return {
      object,
      old,
      request: texts.request ?? (old ? 'update' : 'create'),
      route: routeOf(crds, object.value),
    }
  })
  const diagnostics = {
    crd: [...file.diagnostics, ...overLimit(crds, crdsLeft)],
    object: [...read.diagnostics, ...overLimit(objects, objectsLeft)],
    old: oldDiagnostics(olds, paired, oldText.trim() !== ''),
  }
  const unused = { crd: file.notChecked, object: read.notChecked, old: olds.notChecked }
  const submission = { diagnostics, crds, sent: paired, unused, unreached: [] }
  if (crds.length === 0 || (objects.length === 0 && objectsLeft.length > 0) || diagnostics.old.some(isError))
    return submission

  const effort = { steps: 0 }
  const [sent, unreached]: [Sent[], SourceDocument[]] = [[], []]
  for (const each of paired) {
    const lacksCrd = !each.route && kindsLeft.has(typeOfObject(each.object.value).kind)
    if (lacksCrd || isSpent(effort)) unreached.push(each.object)
    else sent.push({ ...each, admission: admissionOf(crds, each, effort) })
  }
  return {
    ...submission,
    sent,
    unreached: unreached.concat(
      objectsLeft,
      crdsLeft.map(({ document }) => document),
    ),
  }
}
