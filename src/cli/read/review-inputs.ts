import { kindKey } from '../../karmada/chain/kinds.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { targetOf } from '../../karmada/target.ts'
import { readDocuments } from '../../kube/documents.ts'
import { isObject, type Json, type JsonObject } from '../../kube/json.ts'
import { isError } from '../../text/diagnostic.ts'
import { counted } from '../../text/words.ts'
import type { FilesRequest } from '../../views/karmada/review-files.ts'
import type { ChainFlags } from '../flags.ts'
import { CommandError, type Host } from '../host.ts'
import { joined, readBundled } from './bundled.ts'
import {
  asTestCase,
  type CaseFiles,
  type FiledCase,
  findCaseFiles,
  readCaseFiles,
  targetOfCase,
  unusedCases,
} from './case-files.ts'
import { formatLocated, type Gap, type Located } from './files.ts'
import type { Manifests } from './manifests.ts'
import { findFiles } from './project.ts'

export interface ReviewFlags extends ChainFlags {
  cases?: string
  samples?: string[]
}

/** Customizations with all that the files and flags tell about them. */
export interface ReviewInputs {
  request: FilesRequest
  errors: Located[]
  gaps: Gap[]
}

/** A case or a sample. */
interface Given<Value = Json> {
  path: string
  kind: string
  value: Value
}

/** A file that was named must be readable. One that was only found is said not to have been used. */
async function readSamples(
  paths: string[],
  host: Host,
  into: Omit<ReviewInputs, 'request'>,
): Promise<Given<JsonObject>[]> {
  const samples: Given<JsonObject>[] = []
  for (const file of await findFiles(paths, host, true)) {
    if (!file.isManifest) continue
    const { path, text, error } = await file.read()
    const { documents, diagnostics } = readDocuments(text, { unwrapLists: true })
    const fault = error ?? diagnostics.find(isError)
    if (fault) into[file.isNamed ? 'errors' : 'gaps'].push({ ...fault, path })
    for (const { value } of documents) {
      if (isObject(value)) samples.push({ path, kind: kindKey(targetOf(value)), value })
    }
  }
  if (paths.length > 0 && samples.length === 0 && into.errors.length === 0) {
    throw new CommandError(`--samples: found no object in ${paths.join(', ')}`)
  }
  return samples
}

/** One gap for each file and kind that no customization is for. */
function strays(given: Given[], kinds: Set<string>, id: string): Gap[] {
  const gaps = new Map<string, Gap>()
  for (const { path, kind } of given.filter((each) => !kinds.has(each.kind))) {
    const message = `No customization targets \`${kind.trim()}\`, so these inputs were not used.`
    gaps.set(path + message, { id, message, path })
  }
  return [...gaps.values()]
}

/** In characters, for one kind, because each input is run many times. Karmada's largest folder has a fifteenth. */
const MAX_INPUT_TEXT = 2 ** 20

/** The inputs that are of these kinds, as far as there is room. */
function usable<T extends Given>(given: T[], kinds: Set<string>, gaps: Gap[]): T[] {
  const used = new Map<string, number>()
  const left = new Map<string, number>()
  const kept = given.filter(({ path, kind, value }) => {
    if (!kinds.has(kind)) return false
    const size = (used.get(kind) ?? 0) + JSON.stringify(value).length
    if (size > MAX_INPUT_TEXT) left.set(path, (left.get(path) ?? 0) + 1)
    else used.set(kind, size)
    return size <= MAX_INPUT_TEXT
  })
  for (const [path, count] of left) {
    gaps.push({
      id: 'input-limit',
      message: `${counted(count, 'input')} past the limit of 1 MiB for a kind.`,
      path,
    })
  }
  return kept
}

const givenIn = ({ cases }: CaseFiles): (Given & { testCase: FiledCase })[] =>
  cases.map((testCase) => ({
    path: testCase.path,
    kind: kindKey(targetOfCase(testCase)),
    value: testCase.document.value,
    testCase,
  }))

export async function readReviewInputs(
  { all, rules, crds, ...faults }: Manifests,
  flags: ReviewFlags,
  host: Host,
): Promise<ReviewInputs> {
  const errors = [...faults.errors]
  const gaps = [...faults.gaps]
  const pool =
    flags.cases === undefined ? undefined : await readCaseFiles(await findCaseFiles(flags.cases, host))
  if (pool?.cases.length === 0) {
    host.stderr.write(formatLocated(pool.unreadable.flat()))
    throw new CommandError(`--cases: found no test case in ${flags.cases}`)
  }
  const pooled = pool ? givenIn(pool) : []
  const samples = await readSamples(flags.samples ?? [], host, { errors, gaps })

  const files: FilesRequest['files'] = []
  const kinds = new Set<string>()
  for (const { path, text, file } of rules) {
    const own = new Set(readCustomizations(text).customizations.map(({ target }) => kindKey(target)))
    const read = pool ?? (await readCaseFiles(file.caseFiles()))
    if (!pool) gaps.push(...unusedCases(read))
    const cases = usable(pool ? pooled : givenIn(read), own, gaps).map(({ testCase }) => asTestCase(testCase))
    files.push({ path, text, cases })
    for (const kind of own) kinds.add(kind)
  }
  const unused = [...strays(pooled, kinds, 'case-unused'), ...strays(samples, kinds, 'sample-unused')]

  const request: FilesRequest = {
    files,
    crds,
    objects: usable(samples, kinds, gaps).map(({ value }) => value),
    release: flags.karmadaVersion,
    bundled: joined(await readBundled(flags, host)),
    webhooks: joined(all.filter(({ text }) => text.includes('ResourceInterpreterWebhookConfiguration'))),
  }
  // Files that share a `testdata` folder would each name its faults.
  const distinct = new Map(gaps.map((gap) => [JSON.stringify(gap), gap])).values()
  return { request, errors, gaps: [...distinct, ...(pool ? unusedCases(pool) : []), ...unused] }
}
