import { targetSchema } from '../../crd/target-schema.ts'
import { applied, targetKey } from '../../karmada/customization/conflicts.ts'
import {
  type Customization,
  positionInFile,
  readCustomizations,
  scriptPath,
} from '../../karmada/customization/read.ts'
import { validateManifest } from '../../karmada/customization/validate.ts'
import type { TestCase } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { targetMismatch } from '../../karmada/target.ts'
import { compareBytes } from '../../kube/go-text.ts'
import type { JsonObject } from '../../kube/json.ts'
import { type Diagnostic, type Fix, isError } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import type { Finding, Review } from '../review.ts'
import { callOf } from './given-inputs.ts'
import { admissionFindings, review } from './review.ts'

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
  /** Called before each customization. */
  onProgress?(path: string, done: number, total: number): void
}

/** Its range and its fix refer to the file at `path`. */
export interface FileFinding extends Omit<Finding, 'place' | 'silence'> {
  path: string
  /** The name of the customization that it is in. */
  customization?: string
  /** The same within the script of `operation`. */
  inScript?: { range?: Range; fix?: Fix }
}

export interface FilesReview {
  customizations: number
  /** In the order of the files, then of their lines. */
  findings: FileFinding[]
  notChecked: (Review['notChecked'][number] & { path: string; customization?: string; range?: Range })[]
}

/** A control plane has a few dozen. Past this many in one file, scripts are compiled but not run. */
const MAX_RUN_PER_FILE = 500

type Filed = Customization & { path: string; cases: TestCase[]; isRun: boolean }

const rangeOf = ({ document }: Filed, operation?: Operation): Range =>
  operation
    ? document.rangeOf(scriptPath(operation).slice(0, -1), 'key')
    : document.rangeOf(['metadata', 'name'])

function placeOf(owner: Filed, operation?: Operation): string {
  const { line, column } = rangeOf(owner, operation).start
  return `${owner.path}:${line}:${column}`
}

/** `kubectl apply` refuses the unknown fields that karmadactl ignores. */
const strictly = (diagnostic: Diagnostic): Diagnostic =>
  diagnostic.id === 'unknown-field' ? { ...diagnostic, severity: 'error' } : diagnostic

function inFile(
  owner: Filed,
  { place, silence: _, range, fix, ...finding }: Finding,
  peers: Filed[],
): FileFinding[] {
  const { operation } = finding
  // The file's own validation has the name and the target, with their places.
  if (!operation) return []
  const located = {
    ...finding,
    path: owner.path,
    customization: owner.name,
    range: rangeOf(owner, operation),
  }
  if (place !== 'script') {
    // Each rival after the first gets one finding, which points at the first.
    const rival = peers.find(({ name }) => name === finding.rival)
    if (!rival || compareBytes(rival.name, owner.name) > 0) return []
    return [{ ...located, message: `${finding.message}, at ${placeOf(rival, operation)}` }]
  }
  const start = range ? positionInFile(owner, operation, range.start) : located.range.start
  const end = range ? positionInFile(owner, operation, range.end) : located.range.end
  return [
    {
      ...located,
      message: `${operation}: ${finding.message}`,
      range: { start, end },
      inScript: { range, fix },
    },
  ]
}

function replacement(earlier: Filed, later: Filed): FileFinding {
  const message = `The customization at ${placeOf(later)} is also named ${earlier.name}, and applying it replaces this one.`
  return { id: 'duplicate-name', severity: 'warning', message, path: earlier.path, range: rangeOf(earlier) }
}

/** Reviews each customization in the files as a workspace, with the others as installed. */
export async function reviewFiles(request: FilesRequest): Promise<FilesReview> {
  const { files, crds, objects, release, bundled, webhooks = '' } = request
  const notChecked: FilesReview['notChecked'] = []
  const found: FileFinding[][] = []
  const all = files.flatMap(({ path, text, cases }) => {
    const { customizations, diagnostics } = readCustomizations(text)
    const ofFile = [...diagnostics.map(strictly), ...customizations.flatMap(validateManifest)]
    if (diagnostics.some(isError))
      notChecked.push({
        id: 'unreadable',
        message: 'Scripts in the part of this file that cannot be read.',
        path,
      })
    found.push(ofFile.map((diagnostic) => ({ ...diagnostic, path })))
    const isRun = customizations.length <= MAX_RUN_PER_FILE
    const message = `This file holds over ${MAX_RUN_PER_FILE} customizations, so its scripts were compiled but not run.`
    if (!isRun) notChecked.push({ id: 'not-probed', message, path })
    return customizations.map((customization): Filed => Object.assign(customization, { path, cases, isRun }))
  })
  const survivors = new Map(applied(all).map((each) => [each.name, each]))
  const byTarget = new Map<string, Filed[]>()
  for (const each of survivors.values()) {
    const peers = byTarget.get(targetKey(each)) ?? []
    // Of those that are not run, only the first with a script for each operation can matter to the others.
    const isFirst = (operation: Operation): boolean =>
      Boolean(each.scripts[operation]) && !peers.some(({ scripts }) => scripts[operation])
    if (each.isRun || operationNames.some(isFirst)) byTarget.set(targetKey(each), [...peers, each])
  }

  for (const [done, owner] of all.entries()) {
    request.onProgress?.(owner.path, done, all.length)
    const { target, path, name } = owner
    const survivor = survivors.get(name)
    if (survivor && survivor !== owner && name) found.push([replacement(owner, survivor)])
    const peers = byTarget.get(targetKey(owner)) ?? []
    const located = (finding: Finding): FileFinding[] =>
      inFile(owner, finding, survivor === owner ? peers : [])
    if (!owner.isRun) {
      found.push(admissionFindings(owner, peers).flatMap(located))
      continue
    }
    // One `testdata` folder may serve several targets, and several customizations of one target.
    const isOwn = ({ operation, samples }: TestCase): boolean =>
      Boolean(owner.scripts[operation] && callOf(target, operation, samples))
    const crd = crds.find((text) => text.includes(target.kind) && targetSchema(text, target)) ?? ''
    const reviewed = await review(
      {
        ...blankWorkspaces.karmada,
        draft: owner,
        cases: owner.cases.filter(isOwn),
        crd,
        release,
        bundled,
        installed: webhooks,
      },
      {
        installed: { drafts: peers, diagnostics: [] },
        objects: objects.filter((each) => !targetMismatch(target, each)),
      },
    )
    found.push(reviewed.findings.flatMap(located))
    for (const gap of reviewed.notChecked) {
      notChecked.push({ ...gap, path, customization: name, range: rangeOf(owner, gap.operation) })
    }
  }

  const ranks = new Map(files.map(({ path }, rank) => [path, rank]))
  const rankOf = ({ path }: FileFinding): number => ranks.get(path) ?? 0
  const lineOf = ({ range }: FileFinding): number => range?.start.line ?? 0
  const findings = found.flat().sort((a, b) => rankOf(a) - rankOf(b) || lineOf(a) - lineOf(b))
  return { customizations: all.length, findings, notChecked }
}
