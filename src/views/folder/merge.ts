import { dequal } from 'dequal/lite'
import { diff3Merge } from 'node-diff3'
import type { Draft, Scripts, TestCase } from '../../karmada/model.ts'
import { operationNames } from '../../karmada/operations.ts'
import { readDocuments } from '../../kube/documents.ts'
import { commentsIn } from '../../kube/yaml/extent.ts'
import type { KarmadaWorkspace } from '../../workspace/workspace.ts'
import { type CaseVersions, pairCases } from './pair-cases.ts'

export type Side = 'mine' | 'disk'

/** What the edits started from, what the user has made of it, and what the files say now. */
export type Versions<T> = Record<Side | 'base', T>

/** A part that both sides changed in different ways, with the lines that it would have from either. */
export interface Overlap extends Record<Side, string> {
  title: string
  language: 'lua' | 'yaml'
}

const partOf = <T, Part>({ base, mine, disk }: Versions<T>, get: (whole: T) => Part): Versions<Part> => ({
  base: get(base),
  mine: get(mine),
  disk: get(disk),
})

/** The version that changed. `side` decides only if both did. */
function pick<T>(versions: Versions<T>, side: Side): T {
  if (dequal(versions.base, versions.mine)) return versions.disk
  return dequal(versions.base, versions.disk) ? versions.mine : versions[side]
}

function mergeLines(texts: Versions<string>, side: Side): string {
  if (pick(texts, 'mine') === pick(texts, 'disk')) return pick(texts, side)
  const { base, mine, disk } = partOf(texts, (text) => text.split('\n'))
  return diff3Merge(mine, base, disk)
    .flatMap(({ ok, conflict }) => ok ?? conflict?.[side === 'mine' ? 'a' : 'b'] ?? [])
    .join('\n')
}

/** YAML that was saved, perhaps by another tab, comes back from its file laid out anew. */
function mergeYaml(texts: Versions<string>, side: Side): string {
  const meaningOf = (text: string): unknown => {
    const { documents, diagnostics } = readDocuments(text)
    return diagnostics.length > 0 ? text : [documents.map(({ value }) => value), commentsIn(text)]
  }
  const isSettled = pick(texts, 'mine') === pick(texts, 'disk')
  return !isSettled && dequal(meaningOf(texts.mine), meaningOf(texts.disk))
    ? texts.disk
    : mergeLines(texts, side)
}

/** What Save writes of a case. */
const contentOfCase = (testCase: TestCase | undefined): unknown =>
  testCase && [
    testCase.name,
    testCase.description,
    testCase.operation,
    testCase.samples,
    testCase.expected,
    testCase.withoutFinding,
  ]

const blankCase = { name: '', expected: '', samples: { desired: '', observed: '', status: '', replicas: 0 } }

function mergeCase({ base, mine, disk }: CaseVersions, side: Side): TestCase | undefined {
  if (!mine || !disk) {
    const wanted = pick(partOf({ base, mine, disk }, contentOfCase), side)
    return wanted === undefined ? undefined : (mine ?? disk)
  }
  if (dequal(contentOfCase(base), contentOfCase(mine))) return disk
  const cases = { base: base ?? { ...blankCase, operation: disk.operation }, mine, disk }
  const field = <T>(get: (each: TestCase) => T): T => pick(partOf(cases, get), side)
  const yaml = (get: (each: TestCase) => string): string => mergeYaml(partOf(cases, get), side)
  return {
    name: field((each) => each.name),
    description: field((each) => each.description),
    operation: field((each) => each.operation),
    samples: {
      desired: yaml((each) => each.samples.desired),
      observed: yaml((each) => each.samples.observed),
      status: yaml((each) => each.samples.status),
      replicas: field((each) => each.samples.replicas),
    },
    expected: yaml((each) => each.expected),
    withoutFinding: field((each) => each.withoutFinding),
    source: disk.source,
  }
}

function showCase(testCase: TestCase | undefined): string {
  if (!testCase) return ''
  const { name, description, operation, withoutFinding, samples, expected } = testCase
  return Object.entries({ name, description, operation, withoutFinding, ...samples, expected })
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}:${`${value}`.includes('\n') ? '\n' : ' '}${value}`.trimEnd())
    .map((lines) => lines.replaceAll('\n', '\n  '))
    .join('\n')
}

/** Two texts without what they start and end with alike, but for a line of it on either side. */
function whereTheyDiffer(mine: string, disk: string): Record<Side, string> {
  const [a, b] = [mine.split('\n'), disk.split('\n')]
  const alike = (first: string[], second: string[]): number =>
    Math.max(0, [...first, undefined].findIndex((line, i) => line === undefined || line !== second[i]) - 1)
  const start = alike(a, b)
  const end = alike(a.slice(start).reverse(), b.slice(start).reverse())
  return { mine: a.slice(start, a.length - end).join('\n'), disk: b.slice(start, b.length - end).join('\n') }
}

/** What a folder gives beside the entry itself. Save never writes these, so an edit of one always stays. */
const surroundings = ['installed', 'crd', 'bundled'] as const

/**
 * Brings the changes on disk into the user's workspace, by script and by case, and within those by line.
 * `choices` has a side for each overlap, in their order. Where it has none, the user's side stays.
 * The `base` that results is the one for the next merge.
 */
export function merge(
  workspaces: Versions<KarmadaWorkspace>,
  choices: readonly Side[] = [],
): { workspace: KarmadaWorkspace; base: KarmadaWorkspace; overlaps: Overlap[] } {
  const { base, mine, disk } = workspaces
  const overlaps: Overlap[] = []
  function settle<T>(
    title: string,
    merged: (side: Side) => T,
    show: (value: T) => string,
    language: Overlap['language'] = 'yaml',
  ): T {
    const results = { mine: merged('mine'), disk: merged('disk') }
    if (dequal(results.mine, results.disk)) return results.disk
    const side = choices[overlaps.length] ?? 'mine'
    overlaps.push({ title, language, ...whereTheyDiffer(show(results.mine), show(results.disk)) })
    return results[side]
  }
  const field = (title: string, get: (draft: Draft) => string): string =>
    settle(
      title,
      (side) =>
        pick(
          partOf(workspaces, ({ draft }) => get(draft)),
          side,
        ),
      String,
    )

  const name = field('The name', (draft) => draft.name)
  const apiVersion = field("The target's apiVersion", ({ target }) => target.apiVersion)
  const kind = field("The target's kind", ({ target }) => target.kind)
  const scripts: Scripts = {}
  for (const operation of operationNames) {
    const texts = partOf(workspaces, ({ draft }) => draft.scripts[operation] ?? '')
    const script = settle(operation, (side) => mergeLines(texts, side), String, 'lua')
    if (script) scripts[operation] = script
  }
  const cases = pairCases(base.cases, mine.cases, disk.cases).flatMap((versions) => {
    const title = `The case “${(versions.mine ?? versions.disk)?.name}”`
    return settle(title, (side) => mergeCase(versions, side), showCase) ?? []
  })

  const draft = { name, target: { apiVersion, kind }, scripts, source: disk.draft.source }
  const result = {
    workspace: { ...mine, draft, cases },
    base: { ...base, draft: disk.draft, cases: disk.cases },
  }
  for (const part of surroundings.filter((each) => disk[each] !== base[each])) {
    if (mine[part] === base[part]) result.workspace[part] = disk[part] ?? ''
    result.base[part] = disk[part] ?? ''
  }
  return { ...result, overlaps }
}

/** Whether Save has anything to write. Samples and the fleet live in the browser alone. */
export function differsFrom(base: KarmadaWorkspace, workspace: KarmadaWorkspace): boolean {
  const contentOf = ({ draft, cases }: KarmadaWorkspace): unknown => [
    draft.name,
    draft.target,
    operationNames.map((operation) => draft.scripts[operation] ?? ''),
    cases.map(contentOfCase),
  ]
  return !dequal(contentOf(base), contentOf(workspace))
}
