import { propertyOf } from '../../kube/schema.ts'
import type { Checked } from '../checker/check.ts'
import { unescapeName } from '../schema/escaping.ts'
import { ACCUMULATOR } from '../syntax/macros.ts'
import { childrenOf } from '../syntax/tree.ts'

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
  /** The smallest condition around it. */
  term: Checked
  /** Whether the rule demands that condition of every value, and does not just weigh it against others. */
  isDemanded: boolean
  /** Whether the condition stands beside `&&` or under another operator that binds tighter than `||`. */
  isTight: boolean
}

type ReadSite = Pick<OptionalRead, 'term' | 'isDemanded' | 'isTight'> & {
  present: ReadonlySet<string>
  chain?: Checked
}

const ALWAYS_IN_A_RESOURCE = /^(self|oldSelf)\.(apiVersion|kind|metadata(\.name)?)$/

const isCall = (node: Checked, ...names: string[]): boolean =>
  node.kind === 'call' && names.includes(node.name)

/** Whether a condition only asks what is there. */
const isPresenceTest = (node: Checked): boolean =>
  (node.kind === 'select' && node.testOnly) ||
  (isCall(node, '!_', '_&&_', '_||_') && childrenOf(node).every(isPresenceTest))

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

  function visit(node: Checked, outer: ReadSite): void {
    const isTerm = node.type.name === 'bool' && node.span !== undefined
    const around = { ...outer, term: isTerm ? node : outer.term, chain: undefined }
    const knowing = (paths: string[]): ReadonlySet<string> => new Set([...outer.present, ...paths])
    const inside = (child: Checked, change: Partial<ReadSite>): void => visit(child, { ...around, ...change })
    // A condition inside another one is weighed, whatever is demanded of the outer one.
    const operand = (child: Checked): Partial<ReadSite> =>
      child.type.name === 'bool' ? { isDemanded: false, isTight: true } : {}
    const [first, second, third] = childrenOf(node)

    if (node.kind === 'loop') {
      inside(node.range, {})
      const [sofar, body] = childrenOf(node.step)
      const isAll = isCall(node.step, '_&&_') && sofar?.kind === 'name' && sofar.name === ACCUMULATOR
      const present = knowing([pathOf(node.range, `[${node.variables[0]}]`)])
      const each = isAll && body ? body : node.step
      inside(each, { present, term: each, isDemanded: outer.isDemanded && isAll, isTight: !isAll })
      for (const part of [node.init, node.result]) inside(part, { isDemanded: false, isTight: true })
    } else if (first && second && isCall(node, '_&&_', '_||_')) {
      const isAnd = isCall(node, '_&&_')
      for (const [side, other] of [
        [first, second],
        [second, first],
      ] as const) {
        const isDemanded = outer.isDemanded && (isAnd || isPresenceTest(other))
        inside(side, { present: knowing(implied(other, isAnd)), isDemanded, isTight: isAnd })
      }
    } else if (first && second && third && isCall(node, '_?_:_')) {
      const weighed = { isDemanded: false, isTight: true }
      inside(first, weighed)
      inside(second, { ...weighed, present: knowing(implied(first, true)) })
      inside(third, { ...weighed, present: knowing(implied(first, false)) })
    } else if (first && (node.kind === 'select' || isCall(node, '_[_]'))) {
      const chain = outer.chain ?? node
      inside(first, { chain })
      if (second) inside(second, operand(second))
      const { path, ...read } = readOf(node) ?? { path: undefined, guard: '' }
      if (path && !outer.present.has(path))
        reads.push({ ...around, ...read, node, chain, text: textOf(node) })
    } else if (first && isCall(node, '!_')) inside(first, { isTight: true, isDemanded: false })
    else for (const child of childrenOf(node)) inside(child, operand(child))
  }

  visit(root, { present: new Set(), term: root, isDemanded: true, isTight: false })
  return reads
}
