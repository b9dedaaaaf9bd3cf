// Finds a script whose lines YAML joins, because it is written after `>` or with no `|`. A comment then swallows
// the code that follows it, so Karmada runs something other than what the file shows.
//
//   luaScript: >
//     -- ready means healthy
//     return obj.status.ready
import { scriptPath } from '../../karmada/customization/read.ts'
import { readDocuments } from '../../kube/documents.ts'
import { getIn } from '../../kube/json.ts'
import type { SourceString } from '../../kube/source-document.ts'
import { type Token, tokenize } from '../../lua/syntax/tokens.ts'
import { LineIndex } from '../../text/positions.ts'
import type { Lint } from '../rule.ts'
import { restoring } from './offers.ts'

export const foldedComment: Lint = {
  id: 'folded-comment',
  title: 'Folding changes the script',
  lesson: 'Karmada runs the folded text, not what the file shows. Write `luaScript: |`.',
  *scan(script, operation, { context }) {
    const [document] = readDocuments(context.draft.source ?? '').documents
    // Once the script has been edited, the file no longer says anything about it.
    if (getIn(document?.value, scriptPath(operation)) !== script) return
    const scalar = document?.stringAt(scriptPath(operation))
    const intended = scalar && unfold(scalar)
    if (intended === undefined) return

    const { tokens, comments } = tokenize(script)
    const meant = tokenize(intended)
    const index = meant.tokens.findIndex((token, i) => token.text !== tokens[i]?.text)
    const lost = meant.tokens[index]
    if (!lost) return
    const lines = new LineIndex(script)
    const lostLine = intended.slice(lost.start).split('\n', 1)[0]?.trim() ?? ''
    const previousEnd = tokens[index - 1]?.end ?? 0
    const comment = comments.find(({ start, text }) => start >= previousEnd && text.includes(lostLine))
    const marked: Pick<Token, 'start' | 'end'> = comment
      ? { start: comment.start + comment.text.lastIndexOf(lostLine), end: comment.end }
      : (tokens[index] ?? { start: 0, end: 0 })
    yield {
      range: lines.rangeAt(marked.start, marked.end),
      message: comment
        ? `YAML's ${scalar?.style} style joins \`${lostLine}\` to the comment on the line before it, so it never runs.`
        : `YAML's ${scalar?.style} style joins the lines of this text with spaces.`,
      ...restoring({
        title: 'Restore the line breaks',
        edits: [{ range: lines.rangeAt(0, script.length), text: intended }],
      }),
    }
  },
}

/** The lines as the file shows them, if its style joins them. */
function unfold({ style, raw }: SourceString): string | undefined {
  const lines = raw.split(/\r?\n/)
  if (style === 'plain') return lines.map((line) => line.trim()).join('\n')
  if (style !== 'folded') return undefined
  const body = lines.slice(1)
  const indent = body.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/[^ ]/)) : least),
    Infinity,
  )
  return `${body
    .map((line) => line.slice(indent))
    .join('\n')
    .trimEnd()}\n`
}
