import { readCustomizations } from '../karmada/customization/read.ts'
import type { Target } from '../karmada/model.ts'
import { targetMismatch, targetOf } from '../karmada/target.ts'
import { readDocuments } from '../kube/documents.ts'
import { isObject, type JsonObject } from '../kube/json.ts'
import { isError } from '../text/diagnostic.ts'
import type { FilesRequest } from '../views/karmada/review-files.ts'
import { joined, readBundled } from './bundled.ts'
import { asTestCases, findCaseFiles, readCaseFiles, targetOfCase, unusedCases } from './case-files.ts'
import type { Gap, Located } from './files.ts'
import type { ChainFlags } from './flags.ts'
import { CommandError, type Host } from './host.ts'
import type { Manifests } from './manifests.ts'
import { findFiles } from './project.ts'

export interface SurroundingFlags extends ChainFlags {
  cases?: string
  samples?: string[]
}

/** Customizations with all that the files and flags tell about them. */
export interface Surroundings {
  request: FilesRequest
  errors: Located[]
  gaps: Gap[]
}

type Sample = { path: string; target: Target; object: JsonObject }

/** A file that was named must be readable. One that was only found is said not to have been used. */
async function readSamples(
  paths: string[],
  host: Host,
  into: Omit<Surroundings, 'request'>,
): Promise<Sample[]> {
  const samples: Sample[] = []
  for (const file of await findFiles(paths, host, true)) {
    if (!file.isManifest) continue
    const { path, text, error } = await file.read()
    const { documents, diagnostics } = readDocuments(text, { unwrapLists: true })
    const fault = error ?? diagnostics.find(isError)
    if (fault) into[file.isNamed ? 'errors' : 'gaps'].push({ ...fault, path })
    for (const { value } of documents) {
      if (isObject(value)) samples.push({ path, target: targetOf(value), object: value })
    }
  }
  if (paths.length > 0 && samples.length === 0 && into.errors.length === 0) {
    throw new CommandError(`--samples: found no object in ${paths.join(', ')}`)
  }
  return samples
}

const isAmong = (targets: Target[], target: Target): boolean =>
  targets.some((each) => !targetMismatch(each, { ...target }))

/** One gap for each file and kind that no customization is for. */
function strays(given: { path: string; target: Target }[], targets: Target[], id: string): Gap[] {
  const gaps = new Map<string, Gap>()
  for (const { path, target } of given.filter((each) => !isAmong(targets, each.target))) {
    const message = `No customization targets \`${`${target.apiVersion} ${target.kind}`.trim()}\`, so these inputs were not used.`
    gaps.set(path + message, { id, message, path })
  }
  return [...gaps.values()]
}

export async function readSurroundings(
  { all, rules, crds, ...faults }: Manifests,
  flags: SurroundingFlags,
  host: Host,
): Promise<Surroundings> {
  const errors = [...faults.errors]
  const gaps = [...faults.gaps]
  const pool =
    flags.cases === undefined ? undefined : await readCaseFiles(await findCaseFiles(flags.cases, host))
  if (pool?.cases.length === 0) throw new CommandError(`--cases: found no test case in ${flags.cases}`)
  const samples = await readSamples(flags.samples ?? [], host, { errors, gaps })

  const files: FilesRequest['files'] = []
  const targets: Target[] = []
  for (const { path, text, file } of rules) {
    const own = readCustomizations(text).customizations.map(({ target }) => target)
    const read = pool ?? (await readCaseFiles(file.caseFiles()))
    if (!pool) gaps.push(...unusedCases(read))
    files.push({
      path,
      text,
      cases: asTestCases(read.cases.filter((each) => isAmong(own, targetOfCase(each)))),
    })
    targets.push(...own)
  }
  const pooled = pool?.cases.map((each) => ({ path: each.path, target: targetOfCase(each) })) ?? []
  const unused = [...strays(pooled, targets, 'case-unused'), ...strays(samples, targets, 'sample-unused')]

  const request: FilesRequest = {
    files,
    crds,
    objects: samples.map(({ object }) => object),
    release: flags.karmadaVersion,
    bundled: joined(await readBundled(flags, host)),
    webhooks: joined(all.filter(({ text }) => text.includes('ResourceInterpreterWebhookConfiguration'))),
  }
  // Files that share a `testdata` folder would each name its faults.
  const distinct = new Map(gaps.map((gap) => [JSON.stringify(gap), gap])).values()
  return { request, errors, gaps: [...distinct, ...(pool ? unusedCases(pool) : []), ...unused] }
}
