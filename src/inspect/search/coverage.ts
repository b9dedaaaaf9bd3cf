import type { Read, Run } from '../../karmada/types.ts'
import type { Expression, Node } from '../../lua/syntax/nodes.ts'
import { lastLineOf, lineOf } from '../../lua/syntax/tree.ts'
import { formatSteps, stepsOf } from '../../resource/steps.ts'
import type { Source } from '../source/source.ts'
import type { Subject } from './subject.ts'

/** A mark, and the longer ones that begin with it. Every run makes much the same marks, so each is built once. */
export class MarkTree {
  readonly mark: string
  readonly #longer = new Map<string | number, MarkTree>()

  constructor(mark: string) {
    this.mark = mark
  }

  with(word: string | number): MarkTree {
    const known = this.#longer.get(word)
    if (known) return known
    const longer = new MarkTree(`${this.mark} ${word}`)
    this.#longer.set(word, longer)
    return longer
  }

  ofRead({ input, path, line }: Read): string {
    let tree = this.with(input).with(line)
    for (const step of path) tree = tree.with(typeof step === 'number' ? '*' : step)
    return tree.mark
  }

  ofLine(line: number): string {
    return this.with('line').with(line).mark
  }

  ofSite(site: number): string {
    return this.with('site').with(site).mark
  }
}

/** In `a and b and c`, only the last read shows which of them decided. */
export const lastRead = ({ reads = [] }: Run): string =>
  reads
    .slice(-1)
    .map(({ input, path, line }) => `${line} ${input} ${formatSteps(stepsOf(path))}`)
    .join()

/** In `if a then b end`, the line has run before the branch has. */
export const linesWithBranch = (source: Source): number[] =>
  [...source.all('IfClause'), ...source.all('ElseifClause')]
    .filter((clause) => clause.body[0] && lineOf(clause.body[0]) === lineOf(clause))
    .map(lineOf)

/** Two runs that fail with this mark fail for the same reason. */
export const failureMark = ({ error }: Run): string | undefined =>
  error && `fails ${error.offsets ?? error.line} ${error.rejection ?? JSON.stringify(error.cause)}`

/** What a run did. One that fails covers nothing, so that the lines on its way are still looked for. */
export function marksOf(run: Run, tree: MarkTree): string[] {
  const { trace, reads = [], results } = run
  const failure = failureMark(run)
  if (failure) return [tree.with(failure).mark, tree.with(failure).with(lastRead(run)).mark]
  const marks = reads.map((read) => tree.ofRead(read))
  for (const line of trace?.ran ?? []) marks.push(tree.ofLine(line))
  for (const site of trace?.reached ?? []) marks.push(tree.ofSite(site))
  if (results && 'healthy' in results)
    marks.push(tree.with(`healthy ${results.healthy} ${run.returnLine} ${lastRead(run)}`).mark)
  return marks
}

const linesOf = (body: Node[]): number[] =>
  body.flatMap((node) =>
    Array.from({ length: lastLineOf(node) - lineOf(node) + 1 }, (_, i) => lineOf(node) + i),
  )

/** The lines that no control plane reaches: guards against a nil that cannot come, and functions that nothing calls. */
export function deadLines(subject: Subject, source: Source): Set<number> {
  function isAlwaysSet(node: Expression): boolean {
    const fields = source.flow.fieldsOf(node)
    return (
      fields.length > 0 &&
      fields.every(({ input, steps }) => subject.fieldAt(input, [...steps])?.presence === 'always')
    )
  }
  function isNeverTrue(node: Expression): boolean {
    if (node.type === 'LogicalExpression')
      return node.operator === 'or' && isNeverTrue(node.left) && isNeverTrue(node.right)
    if (node.type === 'UnaryExpression') return node.operator === 'not' && isAlwaysSet(node.argument)
    const isNilTest =
      node.type === 'BinaryExpression' && node.operator === '==' && node.right.type === 'NilLiteral'
    return isNilTest && isAlwaysSet(node.left)
  }
  const guards = source.all('IfClause').filter(({ condition }) => isNeverTrue(condition))
  const unused = source
    .all('FunctionDeclaration')
    .filter(
      ({ isLocal, identifier }) =>
        isLocal && identifier?.type === 'Identifier' && source.usesOf(identifier).length === 0,
    )
  return new Set([...guards, ...unused].flatMap(({ body }) => linesOf(body)))
}

/** The lines that none of the runs reached, although a control plane could. */
export function missedLines(subject: Subject, source: Source, runs: readonly Run[]): number[] {
  const [ran, dead] = [new Set(runs.flatMap(({ trace }) => trace?.ran ?? [])), deadLines(subject, source)]
  const runnable = runs.find(({ trace }) => trace)?.trace?.runnable ?? []
  return runnable.filter((line) => !ran.has(line) && !dead.has(line))
}
