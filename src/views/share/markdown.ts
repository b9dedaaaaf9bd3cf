import { inputsOf } from '../../karmada/operations.ts'
import { inputTitles } from '../../workspace/input-titles.ts'
import type { Workspace } from '../../workspace/workspace.ts'

/** The fence is longer than any run of backticks in the text, so the text cannot close it. */
function fenced(title: string, language: string, text: string): string[] {
  if (text.trim() === '') return []
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = '`'.repeat(longest + 1)
  return [`**${title}**\n\n${fence}${language}\n${text.trimEnd()}\n${fence}`]
}

function sections(workspace: Workspace): string[] {
  if (workspace.view === 'placement') return fenced('Resources', 'yaml', workspace.resources)
  if (workspace.view === 'crd') {
    const { crd, object, old } = workspace
    return [
      ...fenced('CRD', 'yaml', crd),
      ...fenced('Object', 'yaml', object),
      ...fenced('Old object', 'yaml', old),
    ]
  }
  const { operation, draft, samples } = workspace
  return [
    ...fenced(`${operation} script`, 'lua', draft.scripts[operation] ?? ''),
    ...inputsOf(operation).flatMap((input) => fenced(inputTitles[input], 'yaml', String(samples[input]))),
  ]
}

/** A report for an issue tracker. Everything the user typed is inside a code fence. */
export const toMarkdown = (workspace: Workspace, result: string, link: string): string =>
  `${[...sections(workspace), ...fenced('Result', 'yaml', result), `[Open in Rulepad](<${link}>)`].join('\n\n')}\n`
