import { dequal } from 'dequal/lite'
import { caseSamples } from '../../karmada/cases/case-samples.ts'
import { readObject } from '../../karmada/inputs/object.ts'
import type { Samples, Target, TestCase } from '../../karmada/model.ts'
import { inputsOf, operationNames } from '../../karmada/operations.ts'
import { targetOf } from '../../karmada/target.ts'
import { readDocuments } from '../../kube/documents.ts'
import { prefer } from '../../text/collections.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { type Chooser, fileNamed } from './chooser.ts'
import type { Sorted } from './sort.ts'

type AllSamples = Pick<KarmadaWorkspace, 'samples' | 'ownSamples'>

export const sameTarget = (a: Target, b: Target): boolean =>
  a.apiVersion === b.apiVersion && a.kind === b.kind

export function isSampleOf(target: Target, text: string): boolean {
  const { object } = readObject(text)
  return object !== undefined && sameTarget(target, targetOf(object))
}

function pickObjects(
  { objects: all }: Sorted,
  current: KarmadaWorkspace,
  chooser: Chooser,
): Partial<Samples> {
  const objects = prefer(all, ({ target }) => sameTarget(target, current.draft.target))
  const [only] = objects
  if (!only) return {}
  if (objects.length === 1) {
    const role = (['desired', 'observed'] as const).find((name) => fileNamed(new RegExp(name, 'i'))(only))
    const other = current.samples[role === 'desired' ? 'observed' : 'desired']
    chooser.placed.push(`the ${role ?? 'sample'} object`)
    return role && isSampleOf(only.target, other)
      ? { [role]: only.text }
      : { desired: only.text, observed: only.text }
  }
  const desired = prefer(objects, fileNamed(/desired|template/i), ({ status }) => !status)
  const observed = prefer(objects, fileNamed(/observed|member/i), ({ status }) => Boolean(status))
  const fullestFirst = observed.toSorted(
    (a, b) => Object.keys(b.status ?? {}).length - Object.keys(a.status ?? {}).length,
  )
  return {
    desired: chooser.pick('desired object', desired)?.text,
    observed: chooser.pick('observed object', fullestFirst)?.text,
  }
}

const asInCase = ({ operation, samples }: TestCase): Samples => caseSamples(operation, samples)

/** Imported inputs go to the shared sample, and to the own sample on screen. One taken from a case gives way. */
export function withImportedInputs(
  sorted: Sorted,
  workspace: KarmadaWorkspace,
  chooser: Chooser,
): AllSamples {
  const { samples, ownSamples, cases, operation: shown } = workspace
  const inputs = pickObjects(sorted, workspace, chooser)
  const status = chooser.pick(
    'status items',
    sorted.statusItems.toSorted((a, b) => b.reports - a.reports),
  )
  if (status) inputs.status = status.text
  const own = operationNames.flatMap((operation) => {
    const sample = ownSamples?.[operation]
    if (!sample) return []
    if (!inputsOf(operation).some((input) => input in inputs)) return [[operation, sample]]
    if (cases.some((testCase) => dequal(asInCase(testCase), sample))) return []
    return [[operation, operation === shown ? { ...sample, ...inputs } : sample]]
  })
  return {
    samples: { ...samples, ...inputs },
    ownSamples: own.length > 0 ? Object.fromEntries(own) : undefined,
  }
}

/** Of the values alone, so that neither comments nor layout decide which case is taken. */
const sizeOf = (text: string): number =>
  JSON.stringify(readDocuments(text).documents.map(({ value }) => value)).length

/** A case tells more the more goes in and comes out. One that was kept for a fault is no ordinary input. */
const weight = ({ samples: { desired, observed, status }, expected, withoutFinding }: TestCase): number =>
  withoutFinding ? 0 : sizeOf(desired) + sizeOf(observed) + 4 * (sizeOf(status) + sizeOf(expected))

const largestFirst = <T>(all: readonly T[], measure: (each: T) => number): T[] =>
  all
    .map((each) => ({ each, size: measure(each) }))
    .sort((a, b) => b.size - a.size)
    .map(({ each }) => each)

/**
 * Test cases stand in for the samples that are missing. The fullest object is shared, and an operation whose
 * inputs would all come from cases gets those of its most telling case, which were written for each other.
 */
export function withSamplesFromCases(cases: readonly TestCase[], workspace: KarmadaWorkspace): AllSamples {
  const { samples: given, draft } = workspace
  const fits = (text: string): boolean => isSampleOf(draft.target, text)
  const telling = largestFirst(cases, weight)
  const all = telling.map(({ samples }) => samples)
  const fullestFirst = (texts: string[]): string[] => largestFirst(texts, sizeOf)
  const object = (name: 'desired' | 'observed'): string =>
    [
      given[name],
      ...fullestFirst(all.map((each) => each[name])),
      ...fullestFirst(all.map((each) => each.desired || each.observed)),
    ].find(fits) ?? given[name]
  const samples = {
    desired: object('desired'),
    observed: object('observed'),
    status: given.status || (fullestFirst(all.map(({ status }) => status))[0] ?? ''),
    replicas: given.replicas || (all.find(({ replicas }) => replicas)?.replicas ?? 0),
  }
  const own = { ...workspace.ownSamples }
  const isGiven = fits(given.desired) || fits(given.observed)
  for (const operation of isGiven ? [] : operationNames) {
    const best = telling.find(
      (each) => each.operation === operation && fits(each.samples.desired || each.samples.observed),
    )
    const isTyped = inputsOf(operation).includes('status') && given.status !== ''
    if (best && !isTyped && !dequal(asInCase(best), caseSamples(operation, samples)))
      own[operation] ??= asInCase(best)
  }
  return { samples, ownSamples: Object.keys(own).length > 0 ? own : undefined }
}
