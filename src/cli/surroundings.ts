import { kindKey } from '../karmada/chain/kinds.ts'
import { readCustomizations } from '../karmada/customization/read.ts'
import type { Target, TestCase } from '../karmada/model.ts'
import { targetOf } from '../karmada/target.ts'
import { readDocuments } from '../kube/documents.ts'
import { isObject, type JsonObject } from '../kube/json.ts'
import { isError } from '../text/diagnostic.ts'
import { counted } from '../text/words.ts'
import type { FilesRequest } from '../views/karmada/review-files.ts'
import { joined, readBundled } from './bundled.ts'
import {
  asTestCase,
  type FiledCase,
  findCaseFiles,
  readCaseFiles,
  targetOfCase,
  unusedCases,
} from './case-files.ts'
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

/** One gap for each file and kind that no customization is for. */
function strays(given: { path: string; target: Target }[], kinds: Set<string>, id: string): Gap[] {
  const gaps = new Map<string, Gap>()
  for (const { path, target } of given.filter((each) => !kinds.has(kindKey(each.target)))) {
    const message = `No customization targets \`${kindKey(target).trim()}\`, so these inputs were not used.`
    gaps.set(path + message, { id, message, path })
  }
  return [...gaps.values()]
}

/** In characters, for one kind. The largest of Karmada's own folders has a fifteenth of it. */
const MAX_CASE_TEXT = 2 ** 20

/** The cases of these kinds, as far as there is room. Each is run many times over. */
function casesFor(kinds: Set<string>, all: FiledCase[], path: string, gaps: Gap[]): TestCase[] {
  const own = all.filter((each) => kinds.has(kindKey(targetOfCase(each))))
  const used = new Map<string, number>()
  const cases = own.flatMap((each) => {
    const kind = kindKey(targetOfCase(each))
    const size = (used.get(kind) ?? 0) + each.document.asSaved.length
    if (size > MAX_CASE_TEXT) return []
    used.set(kind, size)
    return asTestCase(each)
  })
  if (cases.length < own.length) {
    const message = `${counted(own.length - cases.length, 'test case')} past the limit of 1 MiB for a kind. \`rulepad test\` runs them all.`
    gaps.push({ id: 'input-limit', message, path })
  }
  return cases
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
  const kinds = new Set<string>()
  for (const { path, text, file } of rules) {
    const own = new Set(readCustomizations(text).customizations.map(({ target }) => kindKey(target)))
    const read = pool ?? (await readCaseFiles(file.caseFiles()))
    if (!pool) gaps.push(...unusedCases(read))
    files.push({ path, text, cases: casesFor(own, read.cases, path, gaps) })
    for (const kind of own) kinds.add(kind)
  }
  const pooled = pool?.cases.map((each) => ({ path: each.path, target: targetOfCase(each) })) ?? []
  const unused = [...strays(pooled, kinds, 'case-unused'), ...strays(samples, kinds, 'sample-unused')]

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
