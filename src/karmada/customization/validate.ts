import { formatPath, getIn, isObject, type Path } from '../../kube/json.ts'
import { labelValueErrors, qualifiedNameErrors } from '../../kube/names.ts'
import type { Diagnostic } from '../../text/diagnostic.ts'
import { nameProblems, targetProblem } from './admission.ts'
import type { Customization } from './read.ts'
import { missingFields } from './required.ts'

/** What is wrong with a customization's file apart from its scripts, each problem at its place there. */
export function validateManifest({ document, name, target }: Customization): Diagnostic[] {
  const has = (path: Path): boolean => (getIn(document.value, path) ?? null) !== null
  const error = (id: Diagnostic['id'], path: Path, reason: string): Diagnostic => ({
    id,
    severity: 'error',
    message: `${formatPath(path)}: ${reason}`,
    range: document.rangeOf(path, 'key'),
  })

  const names = nameProblems(name).map((problem) => ({
    ...problem,
    range: document.rangeOf(['metadata', 'name']),
  }))
  const labels = getIn(document.value, ['metadata', 'labels'])
  const badLabels = Object.entries(isObject(labels) ? labels : {}).flatMap(([key, value]) =>
    [...qualifiedNameErrors(key), ...labelValueErrors(String(value ?? ''))].map((reason) =>
      error('invalid-label', ['metadata', 'labels', key], reason),
    ),
  )
  const targets = (['apiVersion', 'kind'] as const).flatMap((field): Diagnostic[] => {
    const path = ['spec', 'target', field]
    const problem = has(path) ? targetProblem(target, field) : undefined
    return problem ? [{ ...problem, severity: 'error', range: document.rangeOf(path) }] : []
  })
  return [...missingFields(document), ...names, ...badLabels, ...targets]
}
