import { describeUnreached } from '../../inspect/gaps.ts'
import type { Examination } from '../../karmada/context.ts'
import { type Customization, positionInFile, scriptPath } from '../../karmada/customization/read.ts'
import type { Operation } from '../../karmada/operations.ts'
import { compareBytes } from '../../kube/go-text.ts'
import type { Fix, Unchecked } from '../../text/diagnostic.ts'
import type { Range } from '../../text/positions.ts'
import type { Finding } from '../review.ts'

/** Its range and its fix refer to the file at `path`. */
export interface FileFinding extends Omit<Finding, 'place' | 'silence'> {
  path: string
  /** The name of the customization that it is in. */
  customization?: string
  /** The same within the script of `operation`. */
  inScript?: { range?: Range; fix?: Fix }
}

export type Filed = Customization & { path: string }

export const rangeOf = ({ document }: Filed, operation?: Operation): Range =>
  operation
    ? document.rangeOf(scriptPath(operation).slice(0, -1), 'key')
    : document.rangeOf(['metadata', 'name'])

function placeOf(owner: Filed, operation?: Operation): string {
  const { line, column } = rangeOf(owner, operation).start
  return `${owner.path}:${line}:${column}`
}

/** Moves a finding of a workspace to its place in the file. */
export function inFile(
  owner: Filed,
  { place, silence: _, range, fix, ...finding }: Finding,
  peers: Filed[],
): FileFinding[] {
  const { operation } = finding
  // The file's own validation has the name and the target, with their places.
  if (!operation) return []
  const located = {
    ...finding,
    path: owner.path,
    customization: owner.name,
    range: rangeOf(owner, operation),
  }
  if (place === 'desired' || place === 'observed' || place === 'status' || place === 'replicas')
    return [{ ...located, message: `${operation}: In the input of a test case: ${finding.message}` }]
  if (place !== 'script') {
    // Each rival after the first gets one finding, which points at the first.
    const rival = peers.find(({ name }) => name === finding.rival)
    if (!rival || compareBytes(rival.name, owner.name) > 0) return []
    return [{ ...located, message: `${finding.message}, at ${placeOf(rival, operation)}` }]
  }
  const start = range ? positionInFile(owner, operation, range.start) : located.range.start
  const end = range ? positionInFile(owner, operation, range.end) : located.range.end
  return [
    {
      ...located,
      message: `${operation}: ${finding.message.replace(/<string>:(\d+):/g, (_, line) => `line ${lineInFile(owner, operation, Number(line))}:`)}`,
      range: { start, end },
      inScript: { range, fix },
    },
  ]
}

const lineInFile = (owner: Filed, operation: Operation, line: number): number =>
  positionInFile(owner, operation, { line, column: 1 }).line

/** What was not checked, at its script, and with the file's numbers for the lines that it names. */
export function gapInFile(
  owner: Filed,
  { lines, ...gap }: Examination['notChecked'][number],
): Unchecked & { operation?: Operation; path: string; customization: string; range: Range } {
  const { operation } = gap
  const inFile = operation && lines?.map((line) => lineInFile(owner, operation, line))
  const message = inFile ? describeUnreached([...new Set(inFile)]) : gap.message
  return { ...gap, message, path: owner.path, customization: owner.name, range: rangeOf(owner, operation) }
}

export function replacement(earlier: Filed, later: Filed): FileFinding {
  const message = `The customization at ${placeOf(later)} is also named ${earlier.name}, and applying it replaces this one.`
  return { id: 'duplicate-name', severity: 'warning', message, path: earlier.path, range: rangeOf(earlier) }
}
