import { propertyOf } from '../../kube/schema.ts'
import type { Checked } from '../checker/check.ts'
import { unescapeName } from '../schema/escaping.ts'
import { ACCUMULATOR } from '../syntax/macros.ts'
import { childrenOf } from '../syntax/tree.ts'

/** The smallest condition around a read, and its part in the rule. */
export interface Term {
  node: Checked
  /** The value that helps the rule to pass. Absent where neither does, as before `?` or in `filter`. */
  wanted: boolean | undefined
  /** The conditions that can pass the rule in its place. */
  alternatives: Checked[]
  /** The variables of the loops around it in which one item is enough. */
  oneOf: string[]
  /** The operator that it stands under, if any. */
  operator?: string
}

/** A field or a map key that may be absent, read where no test is seen to protect it. */
export interface OptionalRead {
  node: Checked
  /** As written: `self.tls.mode`. */
  text: string
  /** Absent for a key that is worked out. */
  key?: string
  /** The test that it is there. */
  guard: string
  /** The whole chain that it starts, such as `self.tls.mode` or `has(self.tls.mode)` for `self.tls`. */
  chain: Checked
  term: Term
}

const ALWAYS_IN_A_RESOURCE = /^(self|oldSelf)\.(apiVersion|kind|metadata(\.name)?)$/

export const isCall = (node: Checked, ...names: string[]): boolean =>
  node.kind === 'call' && names.includes(node.name)

/** It errs towards listing a read. Only running the rule on an object proves that it can fail. */
export function optionalReads(root: Checked, source: string, isResource: boolean): OptionalRead[] {
  const reads: OptionalRead[] = []
  const textOf = ({ span = [0, 0] }: Checked): string => source.slice(...span)
  const keyOf = (key: Checked): string => (key.kind === 'literal' ? `.${key.value}` : `[${textOf(key)}]`)
  const pathOf = (owner: Checked, step: string): string => (textOf(owner) + step).replace(/[\s?]/g, '')

  /** The paths that are there whenever a condition is not the opposite of `value`. */
  function implied(node: Checked, value: boolean): string[] {
    if (node.kind === 'select') return node.testOnly && value ? [pathOf(node.operand, `.${node.field}`)] : []
    const [first, second] = childrenOf(node)
    if (first && isCall(node, '!_')) return implied(first, !value)
    if (isCall(node, value ? '_&&_' : '_||_')) return childrenOf(node).flatMap((side) => implied(side, value))
    return value && first && second && isCall(node, '@in') ? [pathOf(second, keyOf(first))] : []
  }

  function readOf(node: Checked): (Pick<OptionalRead, 'key' | 'guard'> & { path: string }) | undefined {
    const [owner, index] = childrenOf(node)
    if (owner?.type.name === 'map' && index && isCall(node, '_[_]')) {
      const key = index.kind === 'literal' ? String(index.value) : undefined
      return { key, guard: `${textOf(index)} in ${textOf(owner)}`, path: pathOf(owner, keyOf(index)) }
    }
    if (node.kind !== 'select' || node.testOnly || !owner) return undefined
    const { schema, name: typeName } = owner.type
    const name = unescapeName(node.field) ?? ''
    const { default: fallback, nullable } = propertyOf(schema, name) ?? {}
    const isCertain = !nullable && (fallback !== undefined || schema?.required?.includes(name))
    if (schema ? isCertain : typeName !== 'map') return undefined
    if (isResource && ALWAYS_IN_A_RESOURCE.test(textOf(node))) return undefined
    return { key: node.field, guard: `has(${textOf(node)})`, path: pathOf(owner, `.${node.field}`) }
  }

  function visit(node: Checked, term: Term, present: ReadonlySet<string>, outerChain?: Checked): void {
    const knowing = (paths: string[]): ReadonlySet<string> => new Set([...present, ...paths])
    // Inside another condition, as in `(a || b) == c`, nothing says which value is the good one.
    const wanted = node === term.node ? term.wanted : undefined
    const part = (child: Checked, change: Partial<Term>): Term =>
      child.type.name === 'bool' ? { ...term, node: child, wanted, ...change } : term
    const [first, second, third] = childrenOf(node)

    if (node.kind === 'loop') {
      for (const child of [node.range, node.init, node.result]) visit(child, term, present)
      const [sofar, body] = childrenOf(node.step)
      const inLoop = knowing([pathOf(node.range, `[${node.variables[0]}]`)])
      if (body && isCall(node.step, '_&&_', '_||_') && sofar?.kind === 'name' && sofar.name === ACCUMULATOR) {
        const isOneEnough = wanted === isCall(node.step, '_||_')
        const oneOf = isOneEnough ? [...term.oneOf, ...node.variables] : term.oneOf
        visit(body, part(body, { oneOf, operator: undefined }), inLoop)
      } else visit(node.step, term, inLoop)
    } else if (first && second && node.kind === 'call' && isCall(node, '_&&_', '_||_')) {
      const isAnd = isCall(node, '_&&_')
      for (const [side, other] of [
        [first, second],
        [second, first],
      ] as const) {
        const alternatives = wanted === !isAnd ? [...term.alternatives, other] : term.alternatives
        visit(side, part(side, { alternatives, operator: node.name }), knowing(implied(other, isAnd)))
      }
    } else if (first && second && third && isCall(node, '_?_:_')) {
      const branch = { alternatives: [...term.alternatives, first], operator: '_?_:_' }
      visit(first, part(first, { wanted: undefined, operator: '_?_:_' }), present)
      visit(second, part(second, branch), knowing(implied(first, true)))
      visit(third, part(third, branch), knowing(implied(first, false)))
    } else if (first && (node.kind === 'select' || isCall(node, '_[_]'))) {
      const chain = outerChain ?? node
      visit(first, term, present, chain)
      if (second) visit(second, term, present)
      const { path, ...read } = readOf(node) ?? { path: undefined, guard: '' }
      if (path && !present.has(path)) reads.push({ ...read, node, chain, term, text: textOf(node) })
    } else if (first && isCall(node, '!_')) {
      visit(
        first,
        part(first, { wanted: wanted === undefined ? undefined : !wanted, operator: '!_' }),
        present,
      )
    } else for (const child of childrenOf(node)) visit(child, term, present)
  }

  visit(root, { node: root, wanted: true, alternatives: [], oneOf: [] }, new Set())
  return reads
}
