import { applied, targetKey } from '../../karmada/customization/conflicts.ts'
import { readCustomizations, toDraft } from '../../karmada/customization/read.ts'
import { validateManifest } from '../../karmada/customization/validate.ts'
import type { TestCase } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { targetMismatch } from '../../karmada/target.ts'
import type { JsonObject } from '../../kube/json.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import { unfinished } from '../../text/verdict.ts'
import type { Review } from '../review.ts'
import { type Filed, type FileFinding, gapInFile, inFile, replacement } from './file-findings.ts'
import { bundledAmong } from './kept.ts'
import { admissionFindings } from './review.ts'
import { type KeptJob, reviewKept } from './review-kept.ts'

export type { FileFinding }

export interface FilesRequest {
  /** Each with the test cases that are kept beside it. */
  files: { path: string; text: string; cases: TestCase[] }[]
  /** Texts that hold CRDs. */
  crds: string[]
  /** Live objects of any kind. */
  objects: JsonObject[]
  release?: string
  /** Karmada's bundled customizations, as YAML. */
  bundled?: string
  /** The control plane's webhook configurations, as YAML. */
  webhooks?: string
  /** Saves the time of proving fixes that nobody will be offered. */
  withoutFixes?: boolean
  /** What the paths are relative to, by which Karmada's own tree is known. */
  folder?: string
  /** Runs `reviewKept` on each job. Absent: one after the other. */
  reviewAll?(jobs: KeptJob[]): Promise<Review[]>
}

export interface FilesReview {
  customizations: number
  /** In the order of the files, then of their lines. */
  findings: FileFinding[]
  notChecked: (Review['notChecked'][number] & { path: string; customization?: string; range?: Range })[]
}

/** A control plane has a few dozen. Past this many in one file, scripts are compiled but not run. */
const MAX_RUN_PER_FILE = 500

type Kept = Filed & { cases: TestCase[]; isRun: boolean }

/** `kubectl apply` refuses the unknown fields that karmadactl ignores. */
const strictly = (diagnostic: Diagnostic): Diagnostic =>
  diagnostic.id === 'unknown-field' ? { ...diagnostic, severity: 'error' } : diagnostic

async function reviewInTurn(jobs: KeptJob[]): Promise<Review[]> {
  const reviews: Review[] = []
  for (const job of jobs) reviews.push(await reviewKept(job))
  return reviews
}

function readFile({ path, text, cases }: FilesRequest['files'][number], into: FilesReview): Kept[] {
  const { customizations, diagnostics } = readCustomizations(text)
  for (const diagnostic of [...diagnostics.map(strictly), ...customizations.flatMap(validateManifest)])
    into.findings.push({ ...diagnostic, path })
  if (diagnostics.some(isError)) {
    const message = 'Scripts in the part of this file that cannot be read.'
    into.notChecked.push({ id: 'unreadable', message, path })
  }
  const isRun = customizations.length <= MAX_RUN_PER_FILE
  const message = `This file holds over ${MAX_RUN_PER_FILE} customizations, so its scripts were compiled but not run.`
  if (!isRun) into.notChecked.push({ ...unfinished(message), path })
  return customizations.map((customization) => Object.assign(customization, { path, cases, isRun }))
}

function groupByTarget(survivors: Iterable<Kept>): Map<string, Kept[]> {
  const byTarget = new Map<string, Kept[]>()
  for (const each of survivors) {
    const peers = byTarget.get(targetKey(each)) ?? []
    // Of those that are not run, only the first with a script for each operation can matter to the others.
    const isFirst = (operation: Operation): boolean =>
      Boolean(each.scripts[operation]) && !peers.some(({ scripts }) => scripts[operation])
    if (each.isRun || operationNames.some(isFirst)) byTarget.set(targetKey(each), [...peers, each])
  }
  return byTarget
}

/** Reviews each customization in the files as a workspace, with the others as installed. */
export async function reviewFiles(request: FilesRequest): Promise<FilesReview> {
  const {
    files,
    crds,
    objects,
    release,
    bundled,
    webhooks = '',
    folder = '',
    reviewAll = reviewInTurn,
  } = request
  const result: FilesReview = { customizations: 0, findings: [], notChecked: [] }
  const all = files.flatMap((file) => readFile(file, result))
  const survivors = new Map(applied(all).map((each) => [each.name, each]))
  const byTarget = groupByTarget(survivors.values())
  const peersOf = (owner: Kept): Kept[] => byTarget.get(targetKey(owner)) ?? []
  const placed = ({ path, target }: Kept): Pick<Kept, 'path' | 'target'> => ({
    path: `${folder}/${path}`,
    target,
  })
  const isBundled = bundledAmong(all.map(placed))

  const shared = { crds, release, bundled, webhooks, withoutFixes: request.withoutFixes }
  const drafts = new Map(
    [...byTarget].map(([key, peers]) => [
      key,
      peers.map(({ name, target, scripts }) => ({ name, target, scripts })),
    ]),
  )
  const run = all.filter(({ isRun }) => isRun)
  const reviews = await reviewAll(
    run.map((owner) => ({
      draft: toDraft(owner),
      peers: drafts.get(targetKey(owner)) ?? [],
      cases: owner.cases,
      objects: objects.filter((each) => !targetMismatch(owner.target, each)),
      isBundled: isBundled(placed(owner)),
      shared,
    })),
  )
  const reviewOf = new Map(run.map((owner, i) => [owner, reviews[i]]))

  for (const owner of all) {
    const { name } = owner
    const survivor = survivors.get(name)
    if (survivor && survivor !== owner && name) result.findings.push(replacement(owner, survivor))
    const { findings, notChecked } = reviewOf.get(owner) ?? {
      findings: admissionFindings(owner, peersOf(owner), release),
      notChecked: [],
    }
    const rivals = survivor === owner ? peersOf(owner) : []
    for (const finding of findings) result.findings.push(...inFile(owner, finding, rivals))
    for (const gap of notChecked) result.notChecked.push(gapInFile(owner, gap))
  }

  const ranks = new Map(files.map(({ path }, rank) => [path, rank]))
  const rankOf = ({ path }: FileFinding): number => ranks.get(path) ?? 0
  const lineOf = ({ range }: FileFinding): number => range?.start.line ?? 0
  result.findings.sort((a, b) => rankOf(a) - rankOf(b) || lineOf(a) - lineOf(b))
  return { ...result, customizations: all.length }
}
