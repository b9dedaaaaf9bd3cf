import type { SourceDocument } from '../../kube/source-document.ts'
import type { Unchecked } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import { objectOf } from '../inputs/arguments.ts'
import type { Target } from '../model.ts'
import { targetMismatch, targetOf } from '../target.ts'
import { keyOf, type ParsedCase } from './parse.ts'

/** For a case that is for none of the targets. A misspelt kind is the case's fault, so this points at it. */
export function strayCase(
  { operation, args, document }: ParsedCase & { document: SourceDocument },
  targets: readonly Target[],
): (Unchecked & { range: Range }) | undefined {
  const object = objectOf(operation, args) ?? {}
  if (targets.some((target) => !targetMismatch(target, object))) return undefined
  const { apiVersion, kind } = targetOf(object)
  return {
    id: 'case-unused',
    message: `No customization targets \`${`${apiVersion} ${kind}`.trim()}\`, so this case was not used.`,
    range: document.rangeOf([keyOf(document.value, args.desired ? 'desiredObj' : 'observedObj'), 'kind']),
  }
}
