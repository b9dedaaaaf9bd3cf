import { readDocuments } from '../../kube/documents.ts'
import { getIn, isObject, type Json } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import type { Draft } from '../model.ts'
import { type Operation, operationNames, operations } from '../operations.ts'
import { copyComments } from './comments.ts'
import { customizationType } from './read.ts'

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration'
const SCRIPT_INDENTATION = ' '.repeat(8)

/** A block has no escapes, and Kubernetes reads all of these as line breaks or refuses them. */
const needsEscape = /(?![\t\n])[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u

/** A `|` block, unless a block cannot hold the script exactly. */
function scriptScalar(script: string): string {
  const indentation = /^\n*[ \t]/.test(script) ? '2' : ''
  // Parsers disagree on blocks of white space alone, and on a last line of spaces after an indented first one.
  const isUnsafe =
    script.trim() === '' || (indentation && script.slice(script.trimEnd().length).includes('\n '))
  if (isUnsafe || needsEscape.test(script)) return toYaml(script)
  const ending = script.endsWith('\n') ? script.slice(0, -1) : undefined
  const chomping = ending === undefined ? '-' : /\n[ \t]*$/.test(ending) ? '+' : ''
  const lines = (ending ?? script).split('\n').map((line) => line && SCRIPT_INDENTATION + line)
  return `|${indentation}${chomping}\n${lines.join('\n')}\n`
}

function entriesAt(imported: Json | undefined, ...path: string[]): [string, Json][] {
  const map = getIn(imported, path)
  return isObject(map) ? Object.entries(map) : []
}

/** The part of the imported metadata that its author, not a server, wrote. */
function authoredMetadata(imported: Json | undefined): Record<string, Json | undefined> {
  const mapAt = (field: string): Json | undefined => {
    const entries = entriesAt(imported, 'metadata', field).filter(([key]) => key !== LAST_APPLIED)
    return entries.length > 0 ? Object.fromEntries(entries) : undefined
  }
  return { labels: mapAt('labels'), annotations: mapAt('annotations') }
}

/** Imported operations keep their order, so that a diff against the original shows only the edits. */
function orderedOperations(imported: Json | undefined): Operation[] {
  const fields = entriesAt(imported, 'spec', 'customizations').map(([field]) => field)
  const known = fields.flatMap((field) => operationNames.filter((name) => operations[name].field === field))
  return [...new Set([...known, ...operationNames])]
}

/** The draft as a file for `kubectl apply`. */
export function exportDraft({ name, target, scripts, source = '' }: Draft): string {
  const imported = readDocuments(source).documents[0]?.value
  const head = toYaml({
    ...customizationType,
    metadata: { name, ...authoredMetadata(imported) },
    spec: { target: { apiVersion: target.apiVersion, kind: target.kind } },
  })
  const rules = orderedOperations(imported).flatMap((operation) => {
    const script = scripts[operation]
    return script ? `    ${operations[operation].field}:\n      luaScript: ${scriptScalar(script)}` : []
  })
  return copyComments(source, `${head}  customizations:${rules.length > 0 ? '' : ' {}'}\n${rules.join('')}`)
}
