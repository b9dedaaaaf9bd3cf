import { dirname } from 'node:path'
import { strayCase } from '../../karmada/cases/stray.ts'
import { kindKey } from '../../karmada/chain/kinds.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import type { Target, TestCase } from '../../karmada/model.ts'
import { targetOf } from '../../karmada/target.ts'
import { readInput } from '../../kube/input.ts'
import type { JsonObject } from '../../kube/json.ts'
import { mapAt } from '../../kube/objects.ts'
import { groupBy } from '../../text/collections.ts'
import { isError } from '../../text/diagnostic.ts'
import { unfinished } from '../../text/verdict.ts'
import { counted } from '../../text/words.ts'
import { sampleRole } from '../../views/given-files.ts'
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
import { formatLocated, type Gap, type Located, STDIN } from './files.ts'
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
  /** In the cases and the samples. */
  warnings: Located[]
  gaps: Gap[]
}

type Faults = Omit<ReviewInputs, 'request'>

/** In characters, for one kind, because each sample is run many times. */
const MAX_SAMPLE_TEXT = 2 ** 20

/** A file that was named must be readable. One that was only found is said not to have been used. */
async function readSamples(
  paths: string[],
  targets: Target[],
  host: Host,
  faults: Faults,
): Promise<JsonObject[]> {
  const samples: JsonObject[] = []
  const sizes = new Map<string, number>()
  const hasRoom = (object: JsonObject): boolean => {
    const kind = kindKey(targetOf(object))
    const size = (sizes.get(kind) ?? 0) + JSON.stringify(object).length
    if (size <= MAX_SAMPLE_TEXT) sizes.set(kind, size)
    return size <= MAX_SAMPLE_TEXT
  }
  let isEmpty = paths.length > 0
  for (const file of (await findFiles(paths, host, true)).filter(({ isManifest }) => isManifest)) {
    const { path, text, error } = await file.read()
    const { used, diagnostics, notChecked } = readInput(text, { objects: sampleRole(targets) })
    const fault = error ?? diagnostics.find(isError)
    if (fault) faults[file.isNamed ? 'errors' : 'gaps'].push({ ...fault, path })
    else faults.warnings.push(...diagnostics.map((warning) => ({ ...warning, path })))
    faults.gaps.push(...notChecked.map((gap) => ({ ...gap, id: 'sample-unused', path })))
    const kept = used.objects.map(({ value }) => mapAt(value)).filter(hasRoom)
    const left = used.objects.length - kept.length
    if (left > 0)
      faults.gaps.push({
        ...unfinished(`${counted(left, 'sample')} past the limit of 1 MiB for a kind.`),
        path,
      })
    for (const object of kept) samples.push(object)
    if (used.objects.length + notChecked.length > 0 || (fault && file.isNamed)) isEmpty = false
  }
  if (isEmpty) throw new CommandError(`--samples: found no object in ${paths.join(', ')}`)
  return samples
}

/** The cases that can test a script. What is wrong with the others is said at their own place. */
function usableCases(read: CaseFiles, targets: Target[], faults: Faults): FiledCase[] {
  faults.gaps.push(...unusedCases(read))
  for (const warning of read.warnings) faults.warnings.push(warning)
  // Without a readable customization, every case would be a stray.
  if (targets.length === 0) return []
  return read.cases.filter((each) => {
    const stray = strayCase(each, targets)
    if (stray) faults.gaps.push({ ...stray, path: each.path })
    return !stray && !each.canNeverPass
  })
}

async function readCasesAt(path: string, host: Host): Promise<CaseFiles> {
  const read = await readCaseFiles(await findCaseFiles(path, host))
  if (read.cases.length > 0) return read
  host.stderr.write(formatLocated(read.unreadable.flat()))
  throw new CommandError(`--cases: found no test case in ${path}`)
}

export async function readReviewInputs(
  { all, rules, crds, errors, gaps }: Manifests,
  flags: ReviewFlags,
  host: Host,
): Promise<ReviewInputs> {
  const faults: Faults = { errors: [...errors], warnings: [], gaps: [...gaps] }
  const read = rules.map((each) => ({
    ...each,
    targets: readCustomizations(each.text).customizations.map(({ target }) => target),
  }))
  const targetsOf = (some: typeof read): Target[] => some.flatMap(({ targets }) => targets)

  const casesOf = new Map<(typeof read)[number], TestCase[]>()
  const pool = flags.cases === undefined ? undefined : await readCasesAt(flags.cases, host)
  // The files of one folder share its `testdata`, and all files share `--cases`.
  for (const sharing of groupBy(read, ({ path }) => pool ?? (path === STDIN || dirname(path)))) {
    const usable = usableCases(
      pool ?? (await readCaseFiles(sharing[0].file.caseFiles())),
      targetsOf(sharing),
      faults,
    )
    const cases = usable.map((each) => ({ kind: kindKey(targetOfCase(each)), testCase: asTestCase(each) }))
    for (const each of sharing) {
      const kinds = new Set(each.targets.map(kindKey))
      casesOf.set(
        each,
        cases.flatMap(({ kind, testCase }) => (kinds.has(kind) ? testCase : [])),
      )
    }
  }

  const request: FilesRequest = {
    files: read.map((each) => ({ path: each.path, text: each.text, cases: casesOf.get(each) ?? [] })),
    crds,
    objects: await readSamples(flags.samples ?? [], targetsOf(read), host, faults),
    release: flags.karmadaVersion,
    bundled: joined(await readBundled(flags, host)),
    webhooks: joined(all.filter(({ text }) => text.includes('ResourceInterpreterWebhookConfiguration'))),
  }
  return { request, ...faults }
}
