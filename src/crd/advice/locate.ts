import { getIn, isObject, type Path } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { Diagnostic, Fix } from '../../text/diagnostic.ts'
import { nearest } from '../../text/nearest.ts'
import type { Range } from '../../text/positions.ts'
import { type UnknownField, unknownFieldWarning } from '../decode.ts'

type Source = Pick<SourceDocument, 'value' | 'rangeOf'>

/** A short mark for a path: a scalar itself, the key of anything larger, or the nearest such place that exists. */
export function markOf(source: Source, path: Readonly<Path>): Range {
  const value = getIn(source.value, path)
  if (value === undefined) return markOf(source, path.slice(0, -1))
  if (typeof value !== 'object') return source.rangeOf(path)
  if (typeof path.at(-1) === 'string') return source.rangeOf(path, 'key')
  // The root and list items have no key of their own, so their first one stands in.
  const [first] = isObject(value) ? Object.keys(value) : []
  return first === undefined ? source.rangeOf(path) : source.rangeOf([...path, first], 'key')
}

/** The server's warning, and a way to correct what looks like a misspelling. */
export function unknownFieldDiagnostic(
  source: Source,
  field: UnknownField,
): Diagnostic & { id: 'unknown-field' } {
  const { path, known } = field
  const range = source.rangeOf(path, 'key')
  const unused = known.filter((name) => getIn(source.value, [...path.slice(0, -1), name]) === undefined)
  const meant = nearest(String(path.at(-1)), unused)
  // Quoted, the new key is right in JSON as well. A key that was plain stays plain, unless it would be `y` or `1`.
  const wasPlain = range.end.column - range.start.column === String(path.at(-1)).length
  const text = wasPlain && /^\w[\w./-]*$/.test(meant ?? '') ? toYaml(meant).trim() : JSON.stringify(meant)
  const fix: Fix | undefined =
    text && meant ? { title: `Change to ${meant}`, edits: [{ range, text }] } : undefined
  return { id: 'unknown-field', severity: 'warning', message: unknownFieldWarning(field), range, fix }
}
