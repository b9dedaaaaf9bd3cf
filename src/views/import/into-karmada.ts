import { defaultFleet, type StoredFleet } from '../../fleet/stored.ts'
import type { TestCase } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { groupBy, prefer } from '../../text/collections.ts'
import { counted } from '../../text/words.ts'
import { blankWorkspaces, type KarmadaWorkspace } from '../../workspace/workspace.ts'
import { Chooser } from './chooser.ts'
import { isSampleOf, sameTarget, withImportedInputs, withSamplesFromCases } from './karmada-samples.ts'
import { type FoundDraft, joinDocuments, type Sorted } from './sort.ts'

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

/** A List is all that the control plane has, the chosen one included. Several files add to what is known. */
function installedWith({ drafts }: Sorted, installed: string, chooser: Chooser): string {
  const isListed = drafts.some(({ inList }) => inList)
  if (drafts.length < 2 && !isListed) return installed
  chooser.placed.push(`${counted(drafts.length, 'installed customization')} for the Conflicts tab`)
  const kept = isListed ? '' : installed
  return joinDocuments([kept, ...drafts.map(({ text }) => text).filter((text) => !kept.includes(text))])
}

/** Policies and Clusters add to those that were typed, and take the place of the starter. */
function fleetWith({ policies }: Sorted, fleet: StoredFleet | undefined, chooser: Chooser): StoredFleet {
  chooser.placed.push('policies and clusters for the Fleet tab')
  const kept = fleet?.policies ?? ''
  const added = policies.map(({ text }) => text).filter((text) => !kept.includes(text))
  return { ...defaultFleet, ...fleet, policies: joinDocuments([kept, ...added]) }
}

/** With several customizations, a case belongs to the one whose folder holds it. */
function casesFor(found: FoundDraft | undefined, { cases, drafts }: Sorted): TestCase[] {
  const folder = found && drafts.length > 1 ? found.file.slice(0, found.file.lastIndexOf('/') + 1) : ''
  return cases.filter(({ file }) => file.startsWith(folder)).map(({ testCase }) => testCase)
}

/** A binding with a sample or two gives status items. With a Work or more objects of one kind, it is a control plane's state. */
function incidentIn({ drafts, objects, statusItems, works, policies }: Sorted): string | undefined {
  const hasCopies = groupBy(objects, ({ target }) => target.kind).some(({ length }) => length > 2)
  if (works.length === 0 && !(hasCopies && statusItems.some(({ isBinding }) => isBinding))) return undefined
  return joinDocuments([...drafts, ...objects, ...statusItems, ...works, ...policies].map(({ text }) => text))
}

export function intoKarmada(sorted: Sorted, current: KarmadaWorkspace, chooser: Chooser): KarmadaWorkspace {
  const found = chooser.pick('customization', sorted.drafts)
  const workspace = found ? withDraft(current, found) : { ...current }
  const { target } = workspace.draft
  workspace.installed = installedWith(sorted, workspace.installed, chooser)
  const incident = incidentIn(sorted)
  if (incident) chooser.placed.push('an incident for the Fleet tab')
  else if (sorted.policies.length > 0) workspace.fleet = fleetWith(sorted, workspace.fleet, chooser)
  // An incident uses all its objects, so there is nothing to choose.
  Object.assign(
    workspace,
    withImportedInputs(sorted, workspace, incident ? new Chooser({}) : chooser),
    incident && { incident },
  )

  const crds = prefer(sorted.crds, ({ targets }) => targets.some((defined) => sameTarget(defined, target)))
  workspace.crd = chooser.pick('CRD', crds)?.text ?? workspace.crd

  const cases = casesFor(found, sorted)
  if (cases.length === 0) return workspace
  const key = ({ operation, name }: TestCase): string => `${operation} ${name}`
  const replaced = new Set(cases.map(key))
  const others = workspace.cases.filter((testCase) => !replaced.has(key(testCase)))
  chooser.placed.push(counted(cases.length, 'test case'))
  return { ...workspace, ...withSamplesFromCases(cases, workspace), cases: [...others, ...cases] }
}
