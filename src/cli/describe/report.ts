import { scriptPath } from '../../karmada/customization/read.ts'
import type { DescribedRow, Description } from '../../views/describe/description.ts'
import { describeResultOf } from '../../views/describe/request.ts'
import { columnsOf } from '../../views/describe/words.ts'
import { fitComment } from '../comment-limit.ts'
import { code, table } from '../markdown.ts'
import { asNote, formatLocated, type Gap, placeOf } from '../read/files.ts'
import type { Filed } from '../read/inputs.ts'
import { oneLine } from '../terminal.ts'

export interface DescribeReport {
  descriptions: (Description & { draft: Filed })[]
  /** The files that could not be used. */
  gaps: Gap[]
}

/** A longer subject would push every answer off the screen. */
const MAX_COLUMN = 64

const titleOf = ({ target, operation }: Description): string =>
  `${target.apiVersion} ${target.kind} ${operation}`

const cellsOf = ({ subject, does, detail }: DescribedRow): [string, string] => [
  subject,
  detail ? `${does} (${detail})` : does,
]

export function asText({ descriptions, gaps }: DescribeReport): string {
  const entries = descriptions.map((description) => {
    const { draft, operation, rows, notChecked } = description
    const place = placeOf(draft.path, draft.document.rangeOf(scriptPath(operation).slice(0, -1), 'key').start)
    const cells = rows.length > 0 ? [columnsOf(operation), ...rows.map(cellsOf)] : []
    const width = Math.min(MAX_COLUMN, Math.max(...cells.map(([subject]) => subject.length)))
    const lines = [
      ...cells.map(([subject, does]) => `${subject.padEnd(width)}  ${does}`),
      ...notChecked.map(({ message }) => `Not checked: ${message}`),
    ]
    const body = (lines.length > 0 ? lines : ['It gives nothing.']).map((line) => `  ${oneLine(line)}\n`)
    return `${place}: ${oneLine(titleOf(description))}\n${body.join('')}`
  })
  return (entries.join('\n') || 'There is no script to describe.\n') + formatLocated(gaps.map(asNote))
}

export function asJson({ descriptions, gaps }: DescribeReport): string {
  const { rows, notChecked } = describeResultOf(descriptions)
  const unused = gaps.map(({ id, message, path }) => ({ id, message, file: path }))
  return `${JSON.stringify({ rows, notChecked: [...notChecked, ...unused] }, null, 2)}\n`
}

export function asMarkdown({ descriptions, gaps }: DescribeReport): string {
  const unused = gaps.map(({ path, message }) => `Not checked: ${code(path)}: ${code(message)}\n\n`)
  const sections = descriptions.flatMap((each) => [
    `#### ${code(titleOf(each))}\n\n`,
    table(columnsOf(each.operation), each.rows.map(cellsOf)),
    ...each.notChecked.map(({ message }) => `Not checked: ${code(message)}\n\n`),
  ])
  return fitComment(`${['### What the scripts do\n\n', ...unused, ...sections].join('').trimEnd()}\n`)
}
