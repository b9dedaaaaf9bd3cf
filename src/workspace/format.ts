import * as v from 'valibot'
import { storedFleetSchema } from '../fleet/stored.ts'
import { operationNames } from '../karmada/operations.ts'
import { migrateFleet, olderFleetSchema } from './older-fleets.ts'
import type { Workspace } from './workspace.ts'

/** Raise this when an older release would refuse, or silently drop, a part of what is written. */
export const FORMAT_VERSION = 3

const addedInFormat2 = ['ownSamples', 'bundled', 'incident', 'request']

/** The oldest format that holds all of a workspace, so that older sites open what they can. */
export function formatOf(workspace: Workspace): number {
  if (workspace.view === 'karmada' && (workspace.pinned || workspace.fleet)) return 3
  const hasAdded = addedInFormat2.some((key) => Reflect.get(workspace, key))
  return hasAdded || (workspace.view === 'karmada' && workspace.cases.some((each) => each.withoutFinding))
    ? 2
    : 1
}

export type Fault = 'cut-off' | 'corrupt' | 'oversized' | 'newer'
export type Opened = { workspace: Workspace; savedAt?: number } | { fault: Fault; message: string }

const operation = v.picklist(operationNames)
const count = v.pipe(v.number(), v.integer())
const optionalText = v.optional(v.string())
const samples = v.object({ desired: v.string(), observed: v.string(), status: v.string(), replicas: count })
const draft = v.object({
  name: v.string(),
  target: v.object({ apiVersion: v.string(), kind: v.string() }),
  scripts: v.record(operation, optionalText),
  source: optionalText,
})

export const workspaceSchema: v.GenericSchema<unknown, Workspace> = v.variant('view', [
  v.object({
    view: v.literal('karmada'),
    draft,
    operation,
    samples,
    ownSamples: v.optional(v.record(operation, v.optional(samples))),
    cases: v.array(
      v.object({
        name: v.string(),
        description: optionalText,
        operation,
        samples,
        expected: v.string(),
        withoutFinding: optionalText,
        source: v.optional(v.object({ file: v.string(), text: v.string() })),
      }),
    ),
    installed: v.string(),
    bundled: optionalText,
    crd: v.string(),
    release: optionalText,
    fleet: v.optional(storedFleetSchema),
    incident: optionalText,
    pinned: v.optional(draft),
  }),
  v.object({
    view: v.literal('crd'),
    crd: v.string(),
    object: v.string(),
    old: v.string(),
    request: v.optional(v.picklist(['create', 'update', 'status'])),
  }),
  v.object({
    view: v.literal('placement'),
    resources: v.string(),
    now: optionalText,
    placement: optionalText,
  }),
])

const envelope = v.pipe(
  v.string(),
  v.parseJson(),
  v.looseObject({ rulepad: v.number(), savedAt: v.optional(v.number()) }),
)

/** The one document behind a link, a saved workspace and a workspace file. */
export const serializeWorkspace = (workspace: Workspace, savedAt?: number): string =>
  JSON.stringify({ rulepad: formatOf(workspace), savedAt, ...workspace })

export const isWorkspaceFile = (text: string): boolean => /^\s*\{\s*"rulepad"\s*:/.test(text)

export const newerFormat = (what: string, version: number): Opened => ({
  fault: 'newer',
  message: `${what} was made by a newer version of Rulepad (format ${version}; this one reads format ${FORMAT_VERSION}). Reload to update, or open it on the site that made it.`,
})

/** `what` names the text's origin in a message, as in "This link". */
export function parseWorkspace(text: string, what: string): Opened {
  const document = v.safeParse(envelope, text.trim())
  if (!document.success) return { fault: 'corrupt', message: `${what} is corrupt: it holds no workspace.` }
  if (document.output.rulepad > FORMAT_VERSION) return newerFormat(what, document.output.rulepad)
  const { rulepad: format, savedAt } = document.output
  const corrupt = ([issue]: [v.BaseIssue<unknown>, ...unknown[]]): Opened => ({
    fault: 'corrupt',
    message: `${what} is corrupt: "${v.getDotPath(issue) ?? 'view'}" is missing or of the wrong type.`,
  })
  const parsed = v.safeParse(workspaceSchema, document.output, { abortEarly: true })
  if (!parsed.success) return corrupt(parsed.issues)
  const workspace = parsed.output
  if (format >= 3 || workspace.view !== 'karmada') return { workspace, savedAt }

  const older = v.safeParse(olderFleetSchema, document.output, { abortEarly: true })
  if (!older.success) return corrupt(older.issues)
  const fleet = migrateFleet(older.output, workspace)
  return { workspace: fleet ? { ...workspace, fleet } : workspace, savedAt }
}
