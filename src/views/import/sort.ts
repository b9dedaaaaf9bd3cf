import { isCrd } from '../../crd/definition.ts'
import { definedTargets } from '../../crd/target-schema.ts'
import { isWork } from '../../fleet/incident/kinds.ts'
import { isTestCase, readFiledCase } from '../../karmada/cases/read.ts'
import { isEditFile, readEditFile } from '../../karmada/customization/edit-file.ts'
import {
  customizationRole,
  customizationType,
  readCustomization,
  toDraft,
} from '../../karmada/customization/read.ts'
import { holdsStatusItems, readStatusItems } from '../../karmada/inputs/status-items.ts'
import type { Draft, Target, TestCase } from '../../karmada/model.ts'
import { targetOf } from '../../karmada/target.ts'
import { type Role, readInput } from '../../kube/input.ts'
import { isObject, type JsonObject, textAt } from '../../kube/json.ts'
import { mapAt, nameOf } from '../../kube/objects.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { POLICY_GROUP, policyKinds } from '../../policy/kinds.ts'
import { type Diagnostic, isError } from '../../text/diagnostic.ts'

export interface InputFile {
  /** With its folders, if it came in one. */
  name: string
  text: string
  /** Why there is no text. */
  error?: Diagnostic
  /** Whether it only came along in a folder or a zip, and so may have nothing to do with the rest. */
  inFolder?: boolean
}

export type FileProblem = Diagnostic & { file: string }

/** Something found in a file, with a label that tells it from others of its sort. */
export interface Found {
  file: string
  label: string
  text: string
}

export type FoundDraft = Found & { draft: Draft; inList?: boolean }
export type FoundObject = Found & { target: Target; name: string; status?: JsonObject }

export interface Sorted {
  drafts: FoundDraft[]
  objects: FoundObject[]
  crds: (Found & { targets: Target[] })[]
  /** `reports` counts the items that have a status. */
  statusItems: (Found & { reports: number; isBinding?: boolean })[]
  works: Found[]
  /** Karmada's policies and Clusters. */
  policies: Found[]
  cases: { file: string; testCase: TestCase }[]
  problems: FileProblem[]
}

export const joinDocuments = (texts: string[]): string =>
  texts
    .filter((text) => text.trim())
    .map((text) => (text.endsWith('\n') ? text : `${text}\n`))
    .join('---\n')

function describe(file: string, { value, range, text }: SourceDocument): Found {
  const name = textAt(value, 'metadata', 'name')
  return {
    file,
    label: `${textAt(value, 'kind')}${name && ` ${name}`} (${file}, line ${range.start.line})`,
    text,
  }
}

const withReports = (found: Found): Sorted['statusItems'][number] => ({
  ...found,
  reports: readStatusItems(found.text).items?.filter(({ status }) => status).length ?? 0,
})

const roles = {
  cases: { is: isTestCase },
  drafts: customizationRole,
  statusItems: {
    is: holdsStatusItems,
    kinds: ['ResourceBinding', 'ClusterResourceBinding'],
    group: 'work.karmada.io',
  },
  works: { is: isWork },
  crds: { is: isCrd, kinds: ['CustomResourceDefinition'], group: 'apiextensions.k8s.io' },
  policies: { kinds: policyKinds, group: POLICY_GROUP },
  clusters: { kinds: ['Cluster'], group: 'cluster.karmada.io' },
  objects: { rest: true },
} satisfies Record<string, Role>

const UNKNOWN = 'It is also no status item (with a `clusterName`) and no test case (with an `operation`).'

function sortDocuments(file: string, text: string, sorted: Sorted): Diagnostic[] {
  const { used, listed, diagnostics } = readInput(text, roles)
  const problems = diagnostics.map(
    (each): Diagnostic =>
      each.id === 'not-an-object'
        ? { ...each, id: 'unknown-document', message: `${each.message} ${UNKNOWN}` }
        : each,
  )
  for (const document of used.cases) {
    const { testCase, diagnostics } = readFiledCase(document, file)
    if (testCase) sorted.cases.push({ file, testCase })
    problems.push(...diagnostics)
  }
  for (const document of used.drafts) {
    const { customization, diagnostics } = readCustomization(document)
    const draft = customization && toDraft(customization)
    if (draft) sorted.drafts.push({ ...describe(file, document), draft, inList: listed.has(document) })
    problems.push(...diagnostics)
  }
  // Each binding is a choice of its own, while loose items belong together.
  const isBinding = ({ value }: SourceDocument): boolean => textAt(value, 'kind') !== ''
  const items = used.statusItems.filter((document) => !isBinding(document))
  const isAllItems = Object.values(used).flat().length === items.length
  const itemText = isAllItems ? text : joinDocuments(items.map((document) => document.text))
  sorted.statusItems = [
    ...used.statusItems
      .filter(isBinding)
      .map((document) => ({ ...describe(file, document), isBinding: true })),
    ...(items.length > 0 ? [{ file, label: `status items (${file})`, text: itemText }] : []),
  ].map(withReports)
  sorted.works = used.works.map((document) => describe(file, document))
  sorted.policies = [...used.policies, ...used.clusters].map((document) => describe(file, document))
  sorted.crds = used.crds.map((document) => ({
    ...describe(file, document),
    targets: definedTargets(document.text),
  }))
  sorted.objects = used.objects.map((document) => {
    const object = mapAt(document.value)
    const status = isObject(object.status) ? object.status : undefined
    return { ...describe(file, document), target: targetOf(object), name: nameOf(object), status }
  })
  return problems
}

function sortFile({ name: file, text, error }: InputFile, sorted: Sorted): Diagnostic[] {
  if (error) return [error]
  if (isEditFile(text)) {
    const { draft, diagnostics } = readEditFile(text)
    if (draft) sorted.drafts.push({ file, label: `${draft.name} (${file})`, text: '', draft })
    return diagnostics
  }
  if (/^\s*(?:local\s+)?function\s+\w+\s*\(/m.test(text) && !/\bkind["']?\s*:/.test(text)) {
    const message = 'This is a bare Lua script. Paste it into the pane of its operation instead.'
    return [{ id: 'bare-script', severity: 'error', message }]
  }
  return sortDocuments(file, text, sorted)
}

const nothing = (): Sorted => ({
  drafts: [],
  objects: [],
  crds: [],
  statusItems: [],
  works: [],
  policies: [],
  cases: [],
  problems: [],
})

/** Tells what each document in `files` is. A folder's broken files are passed over, unless they are customizations. */
export function sortFiles(files: readonly InputFile[]): Sorted {
  const all = files.map((file) => {
    const sorted = nothing()
    const problems = sortFile(file, sorted).map((problem) => ({ ...problem, file: file.name }))
    const error = problems.find(isError)
    if (!error || !file.inFolder || file.text.includes(customizationType.kind)) return { ...sorted, problems }
    const skipped: FileProblem = {
      ...error,
      severity: 'warning',
      message: `${error.message} The file was passed over.`,
    }
    return { ...nothing(), problems: [skipped] }
  })
  const joined = Object.keys(nothing()).map((sort) => [
    sort,
    all.flatMap((each): unknown[] => each[sort as keyof Sorted]),
  ])
  return Object.fromEntries(joined)
}
