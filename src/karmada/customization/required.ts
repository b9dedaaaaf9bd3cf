import { formatPath, getIn, type Path } from '../../kube/json.ts'
import type { SourceDocument } from '../../kube/source-document.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { operationNames } from '../operations.ts'
import { scriptPath } from './read.ts'

const requiredPaths: Path[] = [
  ['spec'],
  ['spec', 'target'],
  ['spec', 'target', 'apiVersion'],
  ['spec', 'target', 'kind'],
  ['spec', 'customizations'],
  ...operationNames.map(scriptPath),
]

/** What the API server demands of a customization before Karmada's webhook sees it. */
export function missingFields(document: SourceDocument): Diagnostic[] {
  const has = (path: Path): boolean => (getIn(document.value, path) ?? null) !== null
  return requiredPaths
    .filter((path) => has(path.slice(0, -1)) && !has(path))
    .map((path) => ({
      id: 'required-field',
      severity: 'error',
      message: `${formatPath(path)}: Required value`,
      range: document.rangeOf(path, 'key'),
    }))
}
