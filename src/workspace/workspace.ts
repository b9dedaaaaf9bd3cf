import type { StoredFleet } from '../fleet/stored.ts'
import { type Draft, noSamples, type Samples, type TestCase } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'

export interface KarmadaWorkspace {
  view: 'karmada'
  draft: Draft
  /** The operation on screen. */
  operation: Operation
  samples: Samples
  /** An operation's own sample. Absent: it uses `samples`. */
  ownSamples?: Partial<Record<Operation, Samples>>
  cases: TestCase[]
  /** The customizations that the control plane already has, as YAML. */
  installed: string
  /** Karmada's bundled customization of the target, as YAML: the layer below the user's. */
  bundled?: string
  /** The target's CustomResourceDefinition, as YAML. */
  crd: string
  /** The Karmada minor release that the user runs. Absent: the newest. */
  release?: string
  fleet?: StoredFleet
  /** What kubectl printed of a real control plane, to be replayed. */
  incident?: string
  /** The version that the draft is compared with. */
  pinned?: Draft
}

export interface CrdWorkspace {
  view: 'crd'
  crd: string
  object: string
  /** The stored object. Blank for a create. */
  old: string
  /** Absent: an update if there is a stored object, or else a create. */
  request?: 'create' | 'update' | 'status'
}

export interface PlacementWorkspace {
  view: 'placement'
  resources: string
  /** The clock, in RFC 3339. Absent: the present. */
  now?: string
  /** The chosen Placement, as `namespace/name`. Absent: the first. */
  placement?: string
}

/** What the user typed in one view, and nothing derived from it. */
export type Workspace = KarmadaWorkspace | CrdWorkspace | PlacementWorkspace
export type View = Workspace['view']
export type WorkspaceOf<V extends View> = Extract<Workspace, { view: V }>

/** What the input panes of an operation hold. */
export const typedSamples = (workspace: KarmadaWorkspace, operation: Operation): Samples =>
  workspace.ownSamples?.[operation] ?? workspace.samples

/** What an operation runs on. Retain takes two objects, and one serves as both until there is a second. */
export function samplesFor(workspace: KarmadaWorkspace, operation: Operation): Samples {
  const typed = typedSamples(workspace, operation)
  if (operation !== 'Retain') return typed
  if (!typed.desired.trim()) return { ...typed, desired: typed.observed }
  return typed.observed.trim() ? typed : { ...typed, observed: typed.desired }
}

export const blankWorkspaces: { [V in View]: WorkspaceOf<V> } = {
  karmada: {
    view: 'karmada',
    draft: { name: '', target: { apiVersion: '', kind: '' }, scripts: {} },
    operation: 'InterpretHealth',
    samples: noSamples,
    cases: [],
    installed: '',
    crd: '',
  },
  crd: { view: 'crd', crd: '', object: '', old: '' },
  placement: { view: 'placement', resources: '' },
}

export const views = Object.keys(blankWorkspaces) as View[]

const firstName = (yaml: string): string | undefined => /\bname"?:[ \t]*["']?([\w.-]+)/.exec(yaml)?.[1]

/** A label for lists and file names. */
export function titleOf(workspace: Workspace): string {
  if (workspace.view === 'karmada') return workspace.draft.name || 'untitled'
  return firstName(workspace.view === 'crd' ? workspace.crd : workspace.resources) ?? 'untitled'
}
