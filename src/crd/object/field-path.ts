import { mapValuesOf, propertyOf, type Schema } from '../../kube/schema.ts'
import { Place } from '../field-error.ts'

const tokenPattern = /'.*?(?<!\\)'|'.*|[.[\]]|[^.[\]]+/gs

const escapes: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  "'": "'",
  '\\': '\\',
}

function unquote(token: string): string | undefined {
  const isWellFormed = /^'(?:[^\\]|\\[abfnrtv'\\])*'$/.test(token)
  return isWellFormed
    ? token.slice(1, -1).replace(/\\(.)/g, (_, sign: string) => `${escapes[sign]}`)
    : undefined
}

/**
 * Follows a rule's `fieldPath`, such as `.limits['a.b']`, down from a schema node.
 * The path of a selectable field may not use brackets.
 */
export function followFieldPath(
  jsonPath: string,
  root: Schema,
  allowsBrackets = true,
): { place: Place; schema: Schema } | { error: string } {
  const tokens = (jsonPath.match(tokenPattern) ?? []).reverse()
  let [place, schema] = [Place.root, root]
  while (tokens.length > 0) {
    const opener = tokens.pop()
    if (opener !== '.' && opener !== '[') return { error: `expected [ or . but got: ${opener}` }
    if (opener === '[' && !allowsBrackets) return { error: 'array notation is not allowed' }
    const token = tokens.pop()
    if (token === undefined) return { error: 'unexpected end of JSON path' }
    const name = opener === '.' ? token : unquote(token)
    if (name === undefined || (opener === '[' && tokens.pop() !== ']'))
      return { error: 'expected a single quoted string in brackets' }

    const isMap = !Object.keys(schema.properties ?? {}).length && schema.additionalProperties !== undefined
    const child = isMap ? (mapValuesOf(schema) ?? {}) : propertyOf(schema, name)
    if (!child) return { error: 'does not refer to a valid field' }
    place = isMap ? place.at(name) : place.child(name)
    schema = child
  }
  return { place, schema }
}
