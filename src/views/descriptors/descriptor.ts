import type { Operation } from '../../karmada/operations.ts'
import type { View, Workspace } from '../../workspace/workspace.ts'
import type { Chooser } from '../import/chooser.ts'
import type { Sorted } from '../import/sort.ts'
import type { Review } from '../review.ts'

/** A part of a workspace that a link can do without. */
export interface Part<W> {
  label: string
  texts: (string | undefined)[]
  /** What a sender might not expect it to hold. */
  caution?: string
  leaveOut(workspace: W): Partial<W>
}

/** What an example or an embed says beside its documents. */
export type Settings = Partial<{ view: View; operation: Operation; replicas: number; now: string }>

/** What import, export and sharing need to know of a view. Engines are loaded only by the calls that run them. */
export interface ViewDescriptor<W extends Workspace> {
  /** Whether imported documents bring a new subject, and so make a workspace of their own. */
  isSubjectIn(sorted: Sorted): boolean
  place(sorted: Sorted, current: W, chooser: Chooser): W
  withSettings(workspace: W, settings: Settings): W
  review(workspace: W): Promise<Review>
  /** Without what the screen does not show, and fixed so that it gives the same result later. */
  asShown(workspace: W): Promise<W>
  parts(workspace: W): Part<W>[]
  /** The texts that the result on screen comes from. */
  sections(workspace: W): { title: string; text: string; language?: 'lua' }[]
  /** Undefined if there is none. */
  result(workspace: W): Promise<unknown>
}

export const textPart = <W>(label: string, workspace: W, key: keyof W): Part<W> => ({
  label,
  texts: [workspace[key] as string | undefined],
  leaveOut: () => ({ [key]: '' }) as Partial<W>,
})
