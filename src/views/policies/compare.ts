import { formatPath, isSameJson, type Json, type JsonObject } from '../../kube/json.ts'
import { kindIn, printableChanges } from '../../policy/changes.ts'
import type { RenderOptions } from '../../policy/deliver.ts'
import { type Change, type RenderedTemplate, type Rendering, renderResources } from '../../policy/render.ts'
import { type Resources, readResources } from '../../policy/resources.ts'
import { groupBy, oncePer } from '../../text/collections.ts'
import { isError, type TextFile, type Unchecked } from '../../text/diagnostic.ts'
import { unfinished } from '../../text/verdict.ts'
import { listed } from '../../text/words.ts'

/** How one template's manifest changes, alike in all of `clusters`. It holds none of a Secret's values. */
export interface ManifestChange {
  template: string
  clusters: string[]
  change: 'added' | 'removed' | 'changed'
  /** Why the cluster no longer gets it. */
  reason?: string
  /** `by` is absent where the template itself, or the lack of a rule, makes the difference. */
  fields: (Omit<Change, 'by'> & { by?: string })[]
}

export interface ManifestComparison {
  changes: ManifestChange[]
  /** The policies that Karmada would refuse now, and took before. */
  refused: { policy: string; reason: string }[]
  notChecked: Unchecked[]
}

interface Side {
  resources: Resources
  rendering: Rendering
  /** The templates whose manifests could not be worked out. */
  unknown: Set<string>
}

async function sideOf(files: readonly TextFile[], options: RenderOptions): Promise<Side> {
  const resources = readResources(files, options.release)
  const unknown = new Set<string>()
  const rendering = await renderResources(resources, options, ({ key, notChecked, claim }) => {
    const hasNoClusters = claim.policy && resources.clusters.length === 0
    if (hasNoClusters || notChecked.some(({ id }) => id !== 'tie')) unknown.add(key)
  })
  return { resources, rendering, unknown }
}

function whyNone(now: RenderedTemplate | undefined, cluster: string): string {
  if (!now) return 'The template is gone.'
  const own = (map: Record<string, string> = {}): string | undefined =>
    Object.hasOwn(map, cluster) ? map[cluster] : undefined
  const leftOut = own(now.leftOut) && `It is left out: ${own(now.leftOut)}.`
  return (
    own(now.failed)?.split('\n')[0] ?? now.stopped ?? leftOut ?? now.unschedulable ?? 'The Cluster is gone.'
  )
}

function changesOf(
  template: string,
  old: RenderedTemplate | undefined,
  now: RenderedTemplate | undefined,
): ManifestChange[] {
  const [before, after] = [old, now].map((each) => new Map(Object.entries(each?.manifests ?? {})))
  const fieldsBetween = oncePer((from: JsonObject) =>
    oncePer((to: JsonObject, authors: Change[]) =>
      printableChanges(kindIn(template), from, to).map(({ path, ...values }) => {
        const field = formatPath(path)
        const author = authors.find((each) =>
          `${field}.`.replaceAll('[', '.[').startsWith(`${each.field}.`.replaceAll('[', '.[')),
        )
        return { field, ...values, by: author?.by }
      }),
    ),
  )
  const perCluster = [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])].flatMap(
    (cluster) => {
      const [from, to] = [before?.get(cluster), after?.get(cluster)]
      const fields = from && to ? fieldsBetween(from)(to, now?.changes[cluster] ?? []) : []
      const change: ManifestChange['change'] = !to ? 'removed' : from ? 'changed' : 'added'
      if (change === 'changed' && fields.length === 0) return []
      return { cluster, change, reason: to ? undefined : whyNone(now, cluster), fields }
    },
  )
  return groupBy(perCluster, ({ cluster: _, ...what }) => JSON.stringify(what)).map((same) => {
    const { cluster: _, ...what } = same[0]
    return { template, clusters: same.map(({ cluster }) => cluster), ...what }
  })
}

/** Whether something that bears on these templates differs, apart from the scripts, which are compared by themselves. */
function mayDiffer(old: Resources, now: Resources, keys: Set<string>): boolean {
  const inputsOf = ({ propagation, overrides, clusters, templates }: Resources): Json =>
    Object.fromEntries([
      ...[...propagation, ...overrides].map(({ key, spec }) => [key, spec]),
      ...clusters.map(({ name, object = null }) => [name, object]),
      ...templates.filter(({ key }) => keys.has(key)).map(({ key, object }) => [key, object]),
    ])
  return !isSameJson(inputsOf(old), inputsOf(now))
}

/** A file that cannot be read spoils the comparison only if it was changed. */
function unreadGaps(
  files: readonly TextFile[],
  { diagnostics }: Resources,
  others: readonly TextFile[],
): Unchecked[] {
  const unread = new Set(diagnostics.filter(isError).map(({ path }) => path))
  return files
    .filter(({ path }) => unread.has(path))
    .map(({ path, text }) => {
      const message = `The manifests were compared without all of ${path}, which cannot be read.`
      return others.some((other) => other.text === text) ? { id: 'unreadable', message } : unfinished(message)
    })
}

const mayHavePolicies = ({ propagation, overrides, refused, diagnostics }: Resources): boolean =>
  propagation.length + overrides.length + refused.length > 0 || diagnostics.some(isError)

/** How each member's manifests change between two versions of a repository. Absent: neither has a policy. */
export async function compareManifests(
  before: readonly TextFile[],
  after: readonly TextFile[],
  options: RenderOptions,
): Promise<ManifestComparison | undefined> {
  const [old, now] = [await sideOf(before, options), await sideOf(after, options)]
  if (![old, now].some(({ resources }) => mayHavePolicies(resources))) return undefined
  const error = old.rendering.error ?? now.rendering.error
  if (error) return { changes: [], refused: [], notChecked: [unfinished(error)] }
  const unknown = new Set([...old.unknown, ...now.unknown])
  const keys = Object.keys({ ...now.rendering.templates, ...old.rendering.templates }).filter(
    (key) => !unknown.has(key),
  )
  const notChecked = [
    ...now.rendering.notChecked.filter(({ id }) => id !== 'document-unused'),
    ...unreadGaps(after, now.resources, before),
    ...unreadGaps(before, old.resources, after).filter(({ id }) => id !== 'unreadable'),
  ]
  if (unknown.size > 0 && mayDiffer(old.resources, now.resources, unknown))
    notChecked.push(
      unfinished(`The manifests of ${listed([...unknown], 3)} may have changed, and could not be compared.`),
    )
  return {
    changes: keys.flatMap((key) =>
      changesOf(key, old.rendering.templates[key], now.rendering.templates[key]),
    ),
    refused: now.resources.refused
      .filter(({ key, message }) => old.rendering.refused[key] !== message)
      .map(({ key, faults }) => ({ policy: key, reason: faults.map(({ summary }) => summary).join('; ') })),
    notChecked,
  }
}
