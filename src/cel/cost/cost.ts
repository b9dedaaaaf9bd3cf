// cel-go's static estimate of the most that an expression can cost, with Kubernetes' sizes.
import type { Schema } from '../../kube/schema.ts'
import type { Checked } from '../checker/check.ts'
import { DURATION, isOptional, paramOf, TIMESTAMP, type Type } from '../checker/types.ts'
import type { Program } from '../compile.ts'
import type { Overload } from '../overloads.ts'
import { resetMeter } from '../runtime/meter.ts'
import { sizeOf } from '../runtime/values.ts'
import type { Bounds, Declared } from '../schema/schema-types.ts'
import type { Of } from '../syntax/tree.ts'
import { capped, estimateCall, larger, UNKNOWN } from './call-estimates.ts'
import { extend, NO_PATH, SchemaSizes, type Size, type SizePath } from './size-paths.ts'

export type { Bounds }

/** The largest key and value of a list or map that the expression builds. */
interface Entries {
  container: string
  key: bigint
  value: bigint
}

/** What is known of a node or of a loop's variable. */
interface Facts {
  path?: SizePath
  size?: Size
  entries?: Entries
}

type Scope = ReadonlyMap<string, Facts>

const SCALARS = ['bool', 'int', 'uint', 'double', DURATION.name, TIMESTAMP.name]
const isScalar = (type: Type): boolean =>
  isOptional(type) ? isScalar(paramOf(type)) : SCALARS.includes(type.name)

const exactly = (most: bigint | undefined): Size | undefined => (most === undefined ? undefined : { most })
const total = (costs: bigint[]): bigint => costs.reduce((sum, cost) => sum + cost, 0n)

const either = (a: Entries | undefined, b: Entries | undefined): Entries | undefined =>
  a && b && { container: a.container, key: larger(a.key, b.key), value: larger(a.value, b.value) }

class Estimator {
  private readonly facts = new Map<Checked, Facts & { variable?: Facts }>()

  constructor(private readonly schema: SchemaSizes) {}

  cost(node: Checked, scope: Scope): bigint {
    switch (node.kind) {
      case 'literal':
        this.about(node).size = { most: BigInt(sizeOf(node.value)) }
        return 0n
      case 'name': {
        const variable = scope.get(node.name)
        this.facts.set(node, {
          variable,
          entries: variable?.entries,
          path: variable ? variable.path : extend(NO_PATH, node.name),
        })
        return 1n
      }
      case 'select': {
        const operand = this.cost(node.operand, scope)
        if (node.testOnly) return operand
        this.about(node).path = this.below(node.operand, node.field)
        return operand + (node.operand.type.name === 'map' || node.operand.type.kind === 'struct' ? 1n : 0n)
      }
      case 'list':
      case 'map':
        return this.literal(node, scope)
      case 'call':
        return capped(this.call(node, scope))
      case 'loop':
        return capped(this.loop(node, scope))
    }
  }

  private about(node: Checked): Facts & { variable?: Facts } {
    const facts = this.facts.get(node) ?? {}
    this.facts.set(node, facts)
    return facts
  }

  private below(node: Checked, step: string): SizePath {
    return extend(this.about(node).path ?? NO_PATH, step)
  }

  /** A size from the schema is fixed the first time it is asked for. */
  private sizeOf(node: Checked): Size | undefined {
    const facts = this.about(node)
    facts.size ??= this.schema.at(facts.path ?? NO_PATH)
    return facts.size ?? (isScalar(node.type) ? { most: 1n } : facts.variable?.size)
  }

  private most(size: Size | undefined): bigint {
    return size ? this.schema.use(size) : UNKNOWN
  }

  private literal(node: Of<Checked, 'list' | 'map'>, scope: Scope): bigint {
    const members: { key?: Checked; value: Checked }[] = node.kind === 'list' ? node.items : node.entries
    const entries = { container: node.kind, key: node.kind === 'list' ? 1n : 0n, value: 0n }
    let cost = node.kind === 'list' ? 10n : 30n
    for (const { key, value } of members) {
      cost += (key ? this.cost(key, scope) : 0n) + this.cost(value, scope)
      if (key) entries.key = larger(entries.key, this.most(this.sizeOf(key)))
      entries.value = larger(entries.value, this.most(this.sizeOf(value)))
    }
    this.facts.set(node, { entries, size: { most: BigInt(members.length) } })
    return cost
  }

  private call(node: Of<Checked, 'call'>, scope: Scope): bigint {
    const { name, args } = node
    const costs: bigint[] = []
    const sizes: (Size | undefined)[] = []
    // The target of a method is costed last.
    const order = [...args.entries()]
    for (const [i, arg] of node.isMethod ? [...order.slice(1), ...order.slice(0, 1)] : order) {
      costs[i] = this.cost(arg, scope)
      sizes[i] = this.sizeOf(arg)
    }
    const [first, second, third] = args.map((arg) => this.about(arg).entries)
    const facts = this.about(node)
    if (name === '_?_:_') {
      const [test = 0n, ifTrue = 0n, ifFalse = 0n] = costs
      Object.assign(facts, {
        size: { most: larger(this.most(sizes[1]), this.most(sizes[2])) },
        entries: either(second, third),
      })
      return test + larger(ifTrue, ifFalse)
    }
    if (name === 'dyn') Object.assign(facts, { size: sizes[0], entries: first })
    if (name === '_+_') facts.entries = either(first, second)
    return (
      total(costs) +
      (node.overloads ?? []).reduce(
        (dearest, overload) => larger(dearest, this.overload(node, overload, sizes)),
        0n,
      )
    )
  }

  /** The cost of one of a call's overloads. The size of the call's result is noted along the way. */
  private overload(node: Of<Checked, 'call'>, overload: Overload, sizes: (Size | undefined)[]): bigint {
    const facts = this.about(node)
    const target = node.args[0] as Checked
    const { cost, size } = estimateCall({
      overload,
      args: node.args,
      size: (index) => this.most(sizes[index]),
      itemSize: () => this.most(this.schema.at(this.about(target).path ?? NO_PATH, '@items')),
    })
    if (size !== undefined) facts.size = { most: larger(capped(size), facts.size?.most ?? 0n) }
    const indexed = node.name === '_[_]' && overload.params[0]?.name
    if (indexed === 'list' || indexed === 'map') {
      facts.size = exactly(this.about(target).entries?.value) ?? facts.size
      facts.path = this.below(target, indexed === 'list' ? '@items' : '@values')
    }
    facts.size = this.sizeOf(node)
    return cost
  }

  private loop(node: Of<Checked, 'loop'>, scope: Scope): bigint {
    const { range, init, step, result } = node
    const setUp = this.cost(range, scope) + this.cost(init, scope)
    const outer = new Map([...scope, [node.accumulator, { ...this.about(init), size: this.sizeOf(init) }]])
    if (node.condition.kind === 'literal' && node.condition.value === false) {
      // `optMap` only names a value.
      const cost = setUp + this.cost(result, outer)
      this.facts.set(node, { size: this.sizeOf(result), entries: this.about(result).entries })
      return cost
    }
    const inner = new Map([...outer, ...this.variables(node)])
    const each = capped(this.cost(node.condition, inner) + this.cost(step, inner))
    const finish = this.cost(result, outer)
    const count = this.most(this.sizeOf(range))
    this.facts.set(
      node,
      init.kind === 'literal'
        ? { size: { most: 1n } }
        : { size: { most: count }, entries: this.about(step).entries },
    )
    return setUp + finish + count * each
  }

  private variables({ range, variables }: Of<Checked, 'loop'>): [string, Facts][] {
    const { entries } = this.about(range)
    const isList = (entries?.container ?? range.type.name) === 'list'
    const key = { step: isList ? '@indices' : '@keys', most: entries?.key }
    const value = { step: isList ? '@items' : '@values', most: entries?.value }
    return variables.map((name, i) => {
      const { step, most } = i === 1 || (isList && variables.length === 1) ? value : key
      return [name, { path: this.below(range, step), size: exactly(most) }]
    })
  }
}

/** The cost of one evaluation, and the schema nodes whose sizes went into it. */
export function estimateCost({ root, self }: Program, bounds?: Bounds): { cost: bigint; sized: Schema[] } {
  resetMeter()
  const sizes = new SchemaSizes(self as Declared, bounds)
  const cost = capped(new Estimator(sizes).cost(root, new Map()))
  return { cost, sized: [...sizes.sized] }
}
