import { readObject } from '../../karmada/inputs/object.ts'
import { noSamples, type Samples, type Target, type TestCase } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { targetOf } from '../../karmada/target.ts'
import { counted } from '../../text/words.ts'
import { blankWorkspaces, type KarmadaWorkspace } from '../../workspace/workspace.ts'
import { type Chooser, fileNamed, prefer } from './chooser.ts'
import { type FoundDraft, type FoundObject, joinDocuments, type Sorted } from './sort.ts'

const sameTarget = (a: Target, b: Target): boolean => a.apiVersion === b.apiVersion && a.kind === b.kind

function isSampleOf(target: Target, text: string): boolean {
  const { object } = readObject(text)
  return object !== undefined && sameTarget(target, targetOf(object))
}

/** Starts over with another customization, keeping of the old workspace what still applies to it. */
function withDraft(current: KarmadaWorkspace, { draft }: FoundDraft): KarmadaWorkspace {
  const isSet = (operation: Operation): boolean => Boolean(draft.scripts[operation])
  const operation = [current.operation, ...operationNames].find(isSet) ?? current.operation
  if (sameTarget(current.draft.target, draft.target)) return { ...current, draft, operation }
  const { installed, release, samples } = current
  const samplesFit = [samples.desired, samples.observed].some((text) => isSampleOf(draft.target, text))
  const kept = samplesFit ? { samples, crd: current.crd } : {}
  return { ...blankWorkspaces.karmada, ...kept, installed, release, draft, operation }
}

function pickObjects(all: FoundObject[], current: KarmadaWorkspace, chooser: Chooser): Partial<Samples> {
  const objects = prefer(all, ({ target }) => sameTarget(target, current.draft.target))
  const [only] = objects
  if (only && objects.length === 1) {
    const role = (['desired', 'observed'] as const).find((name) => fileNamed(new RegExp(name, 'i'))(only))
    const other = current.samples[role === 'desired' ? 'observed' : 'desired']
    chooser.placed.push(`the ${role ?? 'sample'} object`)
    if (role && isSampleOf(only.target, other)) return { [role]: only.text }
    return { desired: only.text, observed: only.text }
  }
  const desired = prefer(objects, fileNamed(/desired/i), ({ hasStatus }) => !hasStatus)
  const observed = prefer(objects, fileNamed(/observed/i), ({ hasStatus }) => hasStatus)
  return only
    ? {
        desired: chooser.pick('desired object', desired)?.text,
        observed: chooser.pick('observed object', observed)?.text,
      }
    : {}
}

/** Test cases stand in for the samples that are missing. All operations share them, so the fullest object serves. */
function samplesFrom(cases: readonly TestCase[], { samples, draft }: KarmadaWorkspace): Samples {
  const all = cases.map((testCase) => testCase.samples)
  const fullestFirst = (texts: string[]): string[] => texts.sort((a, b) => b.length - a.length)
  const object = (name: 'desired' | 'observed'): string =>
    [
      samples[name],
      ...fullestFirst(all.map((each) => each[name])),
      ...fullestFirst(all.map((each) => each.desired || each.observed)),
    ].find((text) => isSampleOf(draft.target, text)) ?? samples[name]
  return {
    desired: object('desired'),
    observed: object('observed'),
    status: samples.status || (all.find(({ status }) => status)?.status ?? noSamples.status),
    replicas: samples.replicas || (all.find(({ replicas }) => replicas)?.replicas ?? noSamples.replicas),
  }
}

/** With several customizations, a case belongs to the one whose folder holds it. */
function casesFor(found: FoundDraft | undefined, { cases, drafts }: Sorted): TestCase[] {
  const folder = found && drafts.length > 1 ? found.file.slice(0, found.file.lastIndexOf('/') + 1) : ''
  return cases.filter(({ file }) => file.startsWith(folder)).map(({ testCase }) => testCase)
}

export function intoKarmada(sorted: Sorted, current: KarmadaWorkspace, chooser: Chooser): KarmadaWorkspace {
  const found = chooser.pick('customization', sorted.drafts)
  const workspace = found ? withDraft(current, found) : { ...current }
  const { target } = workspace.draft

  const others = sorted.drafts.filter((other) => other !== found && !workspace.installed.includes(other.text))
  if (others.length > 0) {
    workspace.installed = joinDocuments([workspace.installed, ...others.map(({ text }) => text)])
    chooser.placed.push(`${counted(others.length, 'other')} for the Conflicts tab`)
  }

  workspace.samples = { ...workspace.samples, ...pickObjects(sorted.objects, workspace, chooser) }
  workspace.samples.status =
    chooser.pick('status items', sorted.statusItems)?.text ?? workspace.samples.status

  const crds = prefer(sorted.crds, ({ targets }) => targets.some((defined) => sameTarget(defined, target)))
  workspace.crd = chooser.pick('CRD', crds)?.text ?? workspace.crd

  const cases = casesFor(found, sorted)
  if (cases.length > 0) {
    const key = ({ operation, name }: TestCase): string => `${operation} ${name}`
    const replaced = new Set(cases.map(key))
    workspace.cases = [...workspace.cases.filter((testCase) => !replaced.has(key(testCase))), ...cases]
    workspace.samples = samplesFrom(cases, workspace)
    chooser.placed.push(counted(cases.length, 'test case'))
  }
  return workspace
}
