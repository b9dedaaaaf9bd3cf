import type { Node } from '../lua/syntax/nodes.ts'
import { parse } from '../lua/syntax/parse.ts'
import { isCall, isLoop, lastLineOf, lineOf, walk } from '../lua/syntax/tree.ts'

const hasNoCount = ({ type }: Node): boolean => type === 'WhileStatement' || type === 'RepeatStatement'

function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type === 'MemberExpression') return node.identifier.name
  return node?.type === 'Identifier' ? node.name : undefined
}

/** The loops that were running on `line`: those around it, outermost first, then those around its function's calls. */
function loopsAt(nodes: Node[], line: number, seen = new Set<number>()): Node[] {
  if (seen.has(line)) return []
  seen.add(line)
  const around = nodes.filter((node) => lineOf(node) <= line && line <= lastLineOf(node))
  const owner = around.findLast((node) => node.type === 'FunctionDeclaration')
  const name = nameOf(owner?.identifier)
  const calls = nodes.filter((node) => name && isCall(node) && nameOf(node.base) === name)
  return [...around.filter(isLoop), ...calls.flatMap((call) => loopsAt(nodes, lineOf(call), seen))]
}

/** The deadline strikes on any line of a loop, and on another one each time. This names the loop, and says what to look for. */
export function explainTimeout(script: string, stoppedAt: number): { line: number; hint: string } {
  const nodes: Node[] = []
  const chunk = parse(script).script?.chunk
  if (chunk) walk(chunk, (node) => void nodes.push(node))
  const loops = loopsAt(nodes, stoppedAt)
  const loop = loops.find(hasNoCount) ?? loops[0]
  const lead = 'Karmada stops a script after one second'
  if (!loop)
    return {
      line: stoppedAt,
      hint: `${lead}. Look for a function that keeps calling itself, or a slow pattern.`,
    }
  const advice = hasNoCount(loop)
    ? 'Check that each pass changes what its condition tests.'
    : 'Check its bounds, and that it does not add to the table that it goes through.'
  return { line: lineOf(loop), hint: `${lead}, and this loop had not ended. ${advice}` }
}
