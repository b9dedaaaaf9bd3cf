import { joinCases } from '../../karmada/cases/write.ts'

const LEADING_COMMENTS = /^\uFEFF?(?:---[ \t]*(?:#.*)?\r?\n)?(?:[ \t]*(?:#.*)?(?:\r?\n|$))*/
const SEPARATOR = /^---[ \t]*(?:\r?\n)?/

const leadOf = (text: string): string => LEADING_COMMENTS.exec(text)?.[0] ?? ''

/** The comments that head a file. If a blank line or `---` parts them, the last ones belong to the first case. */
function headerOf(file: string): string {
  const lead = leadOf(file)
  if (lead === file || file.startsWith('---', lead.length)) return lead
  return /^[\s\S]*#.*\r?\n(?:[ \t]*\r?\n)+/.exec(lead)?.[0] ?? lead
}

/** A case's share of its file includes the documents around it that are only comments, such as a disabled case. */
const commentDocumentsIn = (share: string): string[] =>
  share.split(/^(?=---)/m).filter((piece) => piece.includes('#') && leadOf(piece) === piece)

/**
 * A test file whose documents are changed or, with no `after`, deleted, and followed by the `added` ones.
 * The header outlives the first case. The text is empty if no case is left.
 */
export function caseFileFrom(
  file: string,
  documents: { before: string; after: string | undefined }[],
  added: string[],
): string {
  if (added.length === 0 && documents.every(({ after }) => after === undefined)) return ''
  const header = documents[0]?.after === undefined ? headerOf(file) : ''
  const kept = documents.flatMap(
    ({ before, after }, index) => after ?? commentDocumentsIn(before.slice(index === 0 ? header.length : 0)),
  )
  const rest = documents.length === 0 ? commentDocumentsIn(file.slice(header.length)) : kept
  // A first case that was deleted and brought back still has the header in its own text.
  const withoutHeader = (text: string): string =>
    file.startsWith(headerOf(text)) ? text.slice(headerOf(text).length) : text
  const body = joinCases([...rest, ...added.map(withoutHeader)])
  if (!header.includes('#') || /^---[ \t]*[^\s#]/.test(body)) return header.replace(/---.*\r?\n/, '') + body
  // Karmada takes comments that stand alone before a `---` for a case, which then fails.
  return header.replace(/(?<!\n)$/, '\n') + body.replace(SEPARATOR, '')
}
