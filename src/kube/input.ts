import { groupBy } from '../text/collections.ts'
import type { Diagnostic, Unchecked } from '../text/diagnostic.ts'
import type { Range } from '../text/positions.ts'
import { type ReadOptions, readDocuments } from './documents.ts'
import { type Json, textAt } from './json.ts'
import { entriesOf, isList, listFault } from './lists.ts'
import { groupOf, titleOf } from './objects.ts'
import { type Fault, fits, fragmentFault, nearMiss, type Role } from './roles.ts'
import type { SourceDocument } from './source-document.ts'

export type { Role } from './roles.ts'

/** Every document of a text is in `used`, in `passedOver`, or the subject of a diagnostic. */
export interface Input<Name extends string> {
  /** In the order of the text. Lists and bare arrays are unwrapped. */
  used: Record<Name, SourceDocument[]>
  /** The documents that were items of a List. */
  listed: ReadonlySet<SourceDocument>
  /** Whole objects that no role takes. */
  passedOver: SourceDocument[]
  /** With an error among them, `used` is incomplete. */
  diagnostics: Diagnostic[]
  /** `passedOver` in words, with one entry for each kind. */
  notChecked: (Unchecked & { range?: Range })[]
  /** Whether the text is blank or only comments. An empty List is not empty: it says that there are none. */
  isEmpty: boolean
}

export interface InputOptions extends Pick<ReadOptions, 'exactIntegers' | 'separate'> {
  /** The most objects that the text may hold. */
  limit?: number
}

const MAX_OBJECTS = 100_000
/** A mistake that is made once for each object would otherwise be listed thousands of times. */
const MAX_LISTED = 20

/** The one way in for a text of manifests. Each document takes the first role that fits it. */
export function readInput<Name extends string>(
  text: string,
  roles: Record<Name, Role>,
  { limit = MAX_OBJECTS, ...options }: InputOptions = {},
): Input<Name> {
  const { documents, diagnostics } = readDocuments(text, options)
  const named = Object.entries(roles) as [Name, Role][]
  const used = Object.fromEntries(named.map(([name]) => [name, []])) as unknown as Input<Name>['used']
  const isEmpty = documents.length === 0 && diagnostics.length === 0
  const listed = new Set<SourceDocument>()
  const count = documents.reduce((sum, { value }) => sum + countIn(value), 0)
  if (count > limit) {
    const message = `This text holds ${count.toLocaleString('en')} objects or entries, and the limit is ${limit.toLocaleString('en')}.`
    const refusal: Diagnostic = { id: 'input-limit', severity: 'error', message }
    return { used, listed, passedOver: [], diagnostics: [refusal], notChecked: [], isEmpty }
  }

  const passedOver: SourceDocument[] = []
  const faults: Fault[] = []
  const isWanted = (kind: string): boolean =>
    kind === '' || named.some(([, role]) => role.rest || role.kinds?.includes(kind))
  const sort = (document: SourceDocument): void => {
    const { value } = document
    const kind = textAt(value, 'kind')
    if (Array.isArray(value) || isList(value)) {
      const fault = Array.isArray(value) ? undefined : listFault(document)
      const entries = fault ? [] : entriesOf(document)
      if (fault) faults.push(() => fault)
      else if (entries.length === 0 && !isWanted(kind.slice(0, -'List'.length))) passedOver.push(document)
      for (const entry of entries) {
        if (!Array.isArray(value)) listed.add(entry)
        sort(entry)
      }
      return
    }
    const exact = named.find(([, role]) => fits(role, value))
    const fault =
      !exact &&
      (fragmentFault(document, isWanted(kind)) ??
        named.map(([, role]) => nearMiss(document, role)).find(Boolean))
    const [name] = exact ?? named.find(([, role]) => role.rest) ?? []
    if (fault) faults.push(fault)
    else (name === undefined ? passedOver : used[name]).push(document)
  }
  for (const document of documents) sort(document)

  const warnings: Fault[] = []
  for (const [name, role] of named) {
    const second = role.single && used[name][1]
    if (second) faults.push(severalObjects(second, used[name].length))
    if (role.named) used[name] = onePerName(used[name], faults, warnings)
  }
  const shown = [...faults, ...warnings].slice(0, MAX_LISTED).map((fault) => fault())
  return {
    used,
    listed,
    passedOver,
    diagnostics: [...shown, ...diagnostics],
    notChecked: inWords(passedOver),
    isEmpty,
  }
}

/** Every document, with Lists unwrapped. For a second look at a text that has been accounted for. */
export const documentsIn = (text: string, options?: InputOptions): SourceDocument[] =>
  readInput(text, { all: { is: () => true } }, options).used.all

function countIn(value: Json): number {
  const entries = isList(value) ? value.items : value
  return Array.isArray(entries) ? entries.reduce<number>((sum, entry) => sum + countIn(entry), 0) : 1
}

const severalObjects =
  (second: SourceDocument, count: number): Fault =>
  () => ({
    id: 'several-objects',
    severity: 'error',
    message: `There are ${count} objects or entries here. Keep only one.`,
    range: second.range,
  })

export const repeatedName = (earlier: SourceDocument, later: SourceDocument): Diagnostic => ({
  id: 'duplicate-resource',
  severity: 'warning',
  message: `The ${titleOf(later.value)} is also at line ${earlier.range.start.line}, and only this later one counts.`,
  range: later.rangeOf(['metadata', 'name']),
})

/** As after `kubectl apply`, the later of two with one name is the one that is there. */
function onePerName(documents: SourceDocument[], errors: Fault[], warnings: Fault[]): SourceDocument[] {
  const left = new Set(documents)
  const latest = new Map<string, SourceDocument>()
  for (const document of documents) {
    const { value } = document
    const range = (): Range => document.rangeOf(['metadata', 'name'])
    if (!textAt(value, 'metadata', 'name')) {
      if (textAt(value, 'metadata', 'generateName')) continue
      const message = `This ${textAt(value, 'kind')} has no \`metadata.name\`. Is part of it cut off?`
      errors.push(() => ({ id: 'invalid-name', severity: 'error', message, range: range() }))
      left.delete(document)
      continue
    }
    const key = `${groupOf(value)} ${titleOf(value)}`
    const earlier = latest.get(key)
    latest.set(key, document)
    if (!earlier) continue
    left.delete(earlier)
    warnings.push(() => repeatedName(earlier, document))
  }
  return [...left]
}

export function inWords(passedOver: SourceDocument[]): Input<string>['notChecked'] {
  const kinds = groupBy(passedOver, ({ value }) => textAt(value, 'kind'))
  const groups = kinds.length > MAX_LISTED ? groupBy(passedOver, () => 'all') : kinds
  return groups.map(([{ value, range }, ...others]) => {
    const first = `${titleOf(value)} (${textAt(value, 'apiVersion') || 'no apiVersion'}, line ${range.start.line})`
    const subject = others.length > 0 ? `${first} and ${others.length} more were` : `${first} was`
    return { id: 'document-unused', message: `${subject} not used: nothing here reads such a kind.`, range }
  })
}
