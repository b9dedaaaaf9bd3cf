import { relative, resolve, sep } from 'node:path'
import { verdictOf } from '../../text/verdict.ts'
import type { Host } from '../host.ts'
import { asNote, type Line } from '../read/files.ts'
import type { CheckReport } from './report.ts'
import { helpFor } from './rule-help.ts'

const levels = { error: 'error', warning: 'warning', info: 'note' }

/** Code scanning wants a path from the root of the checkout, and a line even for a whole file. */
function locationOf({ path, range }: Line, host: Host): object {
  const uri = relative(host.cwd, resolve(host.cwd, path)).split(sep).map(encodeURIComponent).join('/')
  const { start = { line: 1, column: 1 }, end = start } = range ?? {}
  const region = {
    startLine: start.line,
    startColumn: start.column,
    endLine: end.line,
    endColumn: end.column,
  }
  return { physicalLocation: { artifactLocation: { uri }, region } }
}

/** In a SARIF message, a brace opens a placeholder unless it is doubled, and a bracket opens a link. */
const asMessage = (text: string): object => ({
  text: text.replace(/[{}]/g, '$&$&').replace(/[\\[\]]/g, '\\$&'),
})

async function ruleOf(id: string): Promise<object> {
  const markdown = await helpFor(id)
  const [paragraph = ''] = markdown.replaceAll('**', '').split('\n\n')
  const [sentence = ''] = paragraph.split(/(?<=\.)\s/)
  return {
    id,
    shortDescription: asMessage(sentence),
    fullDescription: asMessage(paragraph),
    help: { ...asMessage(markdown), markdown: markdown.replace(/[{}]/g, '$&$&') },
  }
}

const entryOf = (finding: Line, host: Host): object => ({
  level: levels[finding.severity],
  message: asMessage(finding.message),
  locations: [locationOf(finding, host)],
})

/** SARIF 2.1.0. What was not checked is listed among the run's notifications. */
export async function asSarif({ findings, notChecked }: CheckReport, host: Host): Promise<string> {
  const rules = await Promise.all([...new Set(findings.map(({ id }) => id))].map(ruleOf))
  const run = {
    tool: { driver: { name: 'Rulepad', version: host.version, rules } },
    columnKind: 'utf16CodeUnits',
    invocations: [
      {
        executionSuccessful: verdictOf({ findings, notChecked }).isFinished,
        toolExecutionNotifications: notChecked.map((gap) => ({
          descriptor: { id: gap.id },
          ...entryOf(asNote(gap), host),
        })),
      },
    ],
    results: findings.map((finding) => ({ ruleId: finding.id, ...entryOf(finding, host) })),
  }
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] }
  return `${JSON.stringify(log, null, 2)}\n`
}
