import type { Chunk, GotoStatement, Identifier, LabelStatement, Node, Statement } from './nodes.ts'
import { CompileFault, type Owner, type Scopes, type Variable } from './scopes.ts'
import { lastLineOf, lineOf, walk } from './tree.ts'

export interface Jump {
  label: LabelStatement
  /**
   * Closures are detached from the locals from this register up. In gopher-lua that is all the locals of the
   * function, unless the jump leaves a block that has a captured one.
   */
  closesFrom: number
}

/** `locals` is how many are in scope. */
type Goto = { node: GotoStatement; locals: number; closesFrom: number }
type Label = { node: LabelStatement; locals: number }

function namesDeclaredBy(node: Node): Identifier[] {
  if (node.type === 'LocalStatement' || node.type === 'ForGenericStatement') return node.variables
  if (node.type === 'ForNumericStatement') return [node.variable]
  return node.type === 'FunctionDeclaration' && node.isLocal ? [node.identifier as Identifier] : []
}

/** Finds the label of each `goto`. Throws a CompileFault. */
export function resolveJumps(chunk: Chunk, scopes: Scopes): Map<GotoStatement, Jump> {
  const jumps = new Map<GotoStatement, Jump>()
  const declaredBy = (node: Node): Variable[] =>
    namesDeclaredBy(node).flatMap((name) => scopes.variableOf(name) ?? [])

  /** Gives the jumps that leave a block. `base` is the number of locals outside it. */
  function leaving(block: Node & { body: Statement[] }, base: number, own: Variable[]): Goto[] {
    const labels = new Map<string, Label>()
    const pending = new Map<string, Goto[]>()
    const top = (): number => (own.at(-1)?.register ?? base - 1) + 1
    const lastStatement = block.body.findLastIndex(({ type }) => type !== 'LabelStatement')

    function narrow(jump: Goto, locals: number): void {
      if (jump.locals > locals && own.some(({ captured }) => captured)) jump.closesFrom = locals
    }

    function resolve({ node, locals, closesFrom }: Goto, label: Label): void {
      jumps.set(node, { label: label.node, closesFrom })
      if (locals >= label.locals) return
      const reason = `<goto ${node.label.name}> at line ${lineOf(node)} jumps into the scope of local '${own.at(-1)?.name}'`
      throw new CompileFault(lineOf(label.node) + 1, reason, node)
    }

    function addLabel(node: LabelStatement, endsBlock: boolean): void {
      const { name } = node.label
      const twin = labels.get(name)
      if (twin)
        throw new CompileFault(
          lineOf(node) + 1,
          `label '${name}' already defined on line ${lineOf(twin.node)}`,
          node,
        )
      const label = { node, locals: endsBlock ? base : top() }
      labels.set(name, label)
      for (const jump of pending.get(name) ?? []) resolve(jump, label)
      pending.delete(name)
    }

    function jumpsIn(node: Statement): Goto[] {
      if (node.type === 'GotoStatement') return [{ node, locals: top(), closesFrom: 0 }]
      if (node.type === 'IfStatement') return node.clauses.flatMap((clause) => leaving(clause, top(), []))
      if ('body' in node && node.type !== 'FunctionDeclaration') return leaving(node, top(), declaredBy(node))
      own.push(...declaredBy(node))
      return []
    }

    for (const [index, node] of block.body.entries()) {
      if (node.type === 'LabelStatement')
        addLabel(node, index > lastStatement && block.type !== 'RepeatStatement')
      for (const jump of jumpsIn(node)) {
        const { name } = jump.node.label
        const label = labels.get(name)
        if (label) {
          narrow(jump, label.locals)
          resolve(jump, label)
        } else if (!pending.get(name)?.push(jump)) pending.set(name, [jump])
      }
    }
    return [...pending.values()].flat().map((jump) => {
      narrow(jump, base)
      return { ...jump, locals: Math.min(jump.locals, base) }
    })
  }

  function resolveIn(owner: Owner): void {
    const [lost] = leaving(owner, 0, [...scopes.parametersOf(owner)])
    if (!lost) return
    const reason = `no visible label '${lost.node.label.name}' for <goto> at line ${lineOf(lost.node)}`
    throw new CompileFault(lastLineOf(owner) + (owner === chunk ? 1 : 0), reason, lost.node)
  }

  walk(chunk, (node) => {
    if (node.type === 'Chunk' || node.type === 'FunctionDeclaration') resolveIn(node)
  })
  return jumps
}
