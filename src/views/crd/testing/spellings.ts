import fc from 'fast-check'
import { Document, visit } from 'yaml'
import { readDocuments } from '../../../kube/documents.ts'
import { documentsIn } from '../../../kube/input.ts'
import { toYaml } from '../../../kube/to-yaml.ts'

/** Block style down to a depth, and brackets below it. */
function flowFrom(depth, value) {
  const document = new Document(value, { version: '1.1', aliasDuplicateObjects: false })
  visit(document, {
    Collection(_, node, path) {
      node.flow = path.length > depth
    },
  })
  return document.toString({ lineWidth: 60, directives: false })
}

const writers = fc.oneof(
  fc.constantFrom(
    (value) => toYaml(value),
    (value) => toYaml(value).replace(/^ *\w+: \w+$/gm, '$& # kept'),
    (value) => toYaml(value).trimEnd(),
    (value) => toYaml({ apiVersion: 'v1', kind: 'List', items: [value] }),
    (value) => new Document(value, { version: '1.1' }).toString({ directives: false, lineWidth: 40 }),
    (value) => JSON.stringify(value),
    (value) => JSON.stringify(value, null, 2),
  ),
  fc.nat(24).map((depth) => (value) => flowFrom(depth, value)),
)

/** Ways to write one document: block, commented, in a List, with anchors, JSON and flow, each also with CRLF. */
export const spellings = fc.tuple(writers, fc.constantFrom('\n', '\r\n')).map(
  ([write, lineEnd]) =>
    (value) =>
      write(value).replaceAll('\n', lineEnd),
)

/** The one document of a text that reads without any remark. */
export function readBack(text) {
  const { diagnostics } = readDocuments(text)
  const documents = documentsIn(text)
  if (diagnostics.length > 0 || documents.length !== 1) throw new Error(`${diagnostics[0]?.message}\n${text}`)
  return documents[0].value
}

/** What an edit must leave as it was, besides the values. */
export const manner = (text) => ({
  comments: text.match(/# kept/g)?.length,
  hasBothLineEnds: text.includes('\r\n') && /(?<!\r)\n/.test(text),
  isJson: text.startsWith('{"') || /^\{\r?\n {2}"/.test(text) ? Boolean(JSON.parse(text)) : false,
})

/** The paths at which two values differ, each with its new value. */
export function differences(before, after, path = []) {
  if (![before, after].every((value) => value && typeof value === 'object'))
    return before === after ? [] : [[path.join('.'), after]]
  const keys = new Set([...Object.keys(before), ...Object.keys(after)])
  return [...keys].flatMap((key) => differences(before[key], after[key], [...path, key]))
}
