import { type CheckedCrd, checkCrd } from '../crd/acceptance/check-crd.ts'
import { markOf } from '../crd/advice/locate.ts'
import { crdGaps, type Gap, objectGaps } from '../crd/not-checked.ts'
import { readCrds } from '../crd/read-crds.ts'
import { type ObjectSource, typeOfObject } from '../crd/request/read-objects.ts'
import { isOverWorkload, OVER_WORKLOAD } from '../crd/request/workload.ts'
import { RULES } from '../crd/schema-tree.ts'
import { admissionOf, routeOf, type Sent } from '../crd/send.ts'
import { documentsIn } from '../kube/input.ts'
import { isObject } from '../kube/json.ts'
import { titleOf } from '../kube/objects.ts'
import type { SourceDocument } from '../kube/source-document.ts'
import { readHub } from '../placement/hub.ts'
import { NotEvaluated } from '../placement/misconfiguration.ts'
import { misconfigurationOf } from '../placement/scheduler.ts'
import type { Diagnostic, TextFile, Unchecked } from '../text/diagnostic.ts'
import { findingIds } from '../text/finding-ids.ts'
import type { Range } from '../text/positions.ts'
import { type CrdFinding, crdFindings, objectFindings } from './crd/findings.ts'
import { uncheckedPart } from './crd/review.ts'
import { ruleFaults } from './crd/rule-faults.ts'
import { NO_BINDINGS, reviewBindings } from './placement/bindings.ts'
import { celFaults } from './placement/cel-faults.ts'
import { misconfigured, unknownOperators, unlabelledDecisions } from './placement/findings.ts'

/** Ranges and fixes refer to the file at `path`. The counts say how many of each were judged. */
export interface KindsReview extends Record<'crds' | 'objects' | 'placements', number> {
  findings: (Diagnostic & Pick<CrdFinding, 'example'> & { path: string })[]
  notChecked: (Unchecked & { path: string; range?: Range })[]
}

const nothingYet = (): KindsReview => ({ crds: 0, objects: 0, placements: 0, findings: [], notChecked: [] })

/** A bundle of CRDs is ordinary in a repository, so here the limit on work is for each document. */
function fits(review: KindsReview, path: string, document: SourceDocument): boolean {
  if (!isOverWorkload(document.value)) return true
  review.notChecked.push({
    id: 'not-evaluated',
    message: `${titleOf(document.value)}: ${OVER_WORKLOAD}.`,
    path,
  })
  return false
}

const crdsIn = (review: KindsReview, files: TextFile[]): { path: string; crd: CheckedCrd }[] =>
  files
    .filter(({ text }) => text.includes('CustomResourceDefinition'))
    .flatMap(({ path, text }) =>
      readCrds(text)
        .crds.filter(({ document }) => fits(review, path, document))
        .map((source) => ({ path, crd: checkCrd(source) })),
    )

const inFile = (path: string, findings: CrdFinding[]): KindsReview['findings'] =>
  findings.map(({ id, severity, field, message, range, fix, choices, example }) => {
    return {
      id,
      severity,
      message: field ? `${field}: ${message}` : message,
      range,
      fix,
      choices,
      example,
      path,
    }
  })

const gapsInFile = (path: string, document: SourceDocument, gaps: Gap[]): KindsReview['notChecked'] =>
  gaps.map((gap) => ({ ...uncheckedPart(gap), path, range: markOf(document, gap.place.path) }))

function addRules(review: KindsReview, path: string, crd: CheckedCrd, sent: Sent[] = []): void {
  const { findings, gaps } = ruleFaults(crd, sent)
  review.crds++
  review.findings.push(...inFile(path, findings))
  review.notChecked.push(...gapsInFile(path, crd.source.document, gaps))
}

/** Each object of one of the CRDs is taken as a create. */
function addObjects(review: KindsReview, { path, text }: TextFile, crds: Map<string, CheckedCrd>): Sent[] {
  const all: Sent[] = []
  for (const document of documentsIn(text, { exactIntegers: true })) {
    const { apiVersion, kind } = typeOfObject(document.value)
    const crd = crds.get(`${apiVersion.split('/')[0]} ${kind}`)
    if (!crd || !isObject(document.value) || !fits(review, path, document)) continue
    const object = document as ObjectSource
    const sent: Sent = { object, request: 'create', route: routeOf([crd.source], object.value) }
    sent.admission = admissionOf([crd.source], sent)
    all.push(sent)
    if (sent.admission) review.objects++
    else {
      const message = `${titleOf(object.value)}: its CRD is refused.`
      review.notChecked.push({ id: 'not-evaluated', message, path, range: object.rangeOf(['kind']) })
    }
    review.findings.push(...inFile(path, objectFindings(sent)))
    review.notChecked.push(...gapsInFile(path, object, objectGaps(sent).slice(0, 1)))
  }
  return all
}

/** A repository holds no clusters, so a Placement is judged by what would be wrong with it on any hub. */
function addPlacements(review: KindsReview, { path, text }: TextFile, isBoundElsewhere: boolean): void {
  if (!text.includes('open-cluster-management.io/')) return
  const { hub, problems } = readHub(text)
  const isAboutResource = ({ id }: Diagnostic): boolean =>
    id !== 'not-an-object' && findingIds.placement.some((known) => known === id)
  const found: Diagnostic[] = [...problems.filter(isAboutResource), ...unlabelledDecisions(hub)]
  for (const placement of hub.Placement.values()) {
    const fault = misconfigurationOf(hub, placement)
    if (fault) {
      const diagnostic = misconfigured(fault)
      const { message, range } = diagnostic
      if (fault instanceof NotEvaluated) review.notChecked.push({ id: 'not-evaluated', message, path, range })
      else found.push(diagnostic)
    }
    found.push(...unknownOperators(placement), ...celFaults(placement))
    if (isBoundElsewhere) continue
    const holdsHub =
      hub.ManagedCluster.size + hub.ManagedClusterSet.size + hub.ManagedClusterSetBinding.size > 0
    const bindings = holdsHub
      ? reviewBindings(text, hub, placement)
      : { findings: [], notChecked: [NO_BINDINGS] }
    found.push(...bindings.findings)
    review.notChecked.push(
      ...bindings.notChecked.map((gap) => ({ ...gap, path, range: placement.source.rangeOf(['kind']) })),
    )
  }
  review.placements += hub.Placement.size
  for (const diagnostic of found) review.findings.push({ ...diagnostic, path })
}

/** Judges the CRDs in the files, the objects of those CRDs, and the Placements. Unreadable files are passed over. */
export function reviewAllKinds(files: TextFile[]): KindsReview {
  const review = nothingYet()
  const byType = new Map<string, CheckedCrd>()
  const crds = crdsIn(review, files)
  for (const { path, crd } of crds) {
    const { group, names } = crd.source.definition.spec ?? {}
    byType.set(`${group} ${names?.kind}`, crd)
    review.findings.push(...inFile(path, crdFindings(crd)))
    review.notChecked.push(...gapsInFile(path, crd.source.document, crdGaps(crd)))
  }
  const sent = byType.size > 0 ? files.flatMap((file) => addObjects(review, file, byType)) : []
  for (const { path, crd } of crds) addRules(review, path, crd, sent)
  const binders = files.filter(({ text }) => text.includes('ManagedClusterSetBinding'))
  for (const file of files)
    addPlacements(
      review,
      file,
      binders.some((other) => other !== file),
    )
  return review
}

/** Only the rules that fail on a valid object. */
export function reviewCrdRules(files: TextFile[]): KindsReview {
  const review = nothingYet()
  for (const { path, crd } of crdsIn(
    review,
    files.filter(({ text }) => text.includes(RULES)),
  ))
    addRules(review, path, crd)
  return review
}
