// Turns a checked tree into closures, which charge run-time cost at the same steps as cel-go.
import { compileRegexp } from '../go/regexp.ts'
import { follow, type Link } from './access.ts'
import type { Checked } from './check.ts'
import { EntryMap, firstError, ListValue, Optional } from './collections.ts'
import type { Environment } from './dialects.ts'
import { CONVERSIONS, goText } from './library/conversions.ts'
import { type Frame, type Run, runLoop } from './loops.ts'
import { charge, work } from './meter.ts'
import { dispatch } from './overloads.ts'
import { runCostOf } from './run-costs.ts'
import { ACCUMULATOR } from './syntax/macros.ts'
import type { Of } from './syntax/tree.ts'
import { CelError, Composite, NO_OVERLOAD, type Result, TypeValue, type Value } from './values.ts'

/** A constant that cannot be worked out, which the server refuses along with the rule. */
export class BadConstant extends Error {}

/** Where each name is kept in the frame. */
type Slots = ReadonlyMap<string, number>

const LINKS = new Map<string, Link<Frame>['mode']>([
  ['_[_]', 'plain'],
  ['_[?_]', 'optional'],
  ['_?._', 'optional'],
])

/** `a && b` is false if either side is, whatever the other does; `||` likewise for true. */
const logical =
  (decisive: boolean, left: Run, right: Run): Run =>
  (frame) => {
    const a = left(frame)
    if (a === decisive) return a
    const b = right(frame)
    if (b === decisive) return b
    const bad = a !== !decisive ? a : b
    return bad === !decisive || bad instanceof CelError ? bad : NO_OVERLOAD
  }

const notOptional = (what: string, value: Value): CelError =>
  new CelError(`cannot initialize optional ${what} from non-optional value ${goText(value)}`)

export class Planner {
  private readonly constants = new Map<Run, Result>()
  private size: number

  constructor(private readonly environment: Environment) {
    this.size = environment.variables.size
  }

  /** The frame starts with the environment's variables, in their order. */
  run(root: Checked): Run {
    return this.plan(
      root,
      new Map(Array.from(this.environment.variables.keys(), (name, slot) => [name, slot])),
    )
  }

  /** A name or a chain costs 1 to start, except as a branch of `?:` or as an index. */
  private plan(node: Checked, slots: Slots, startCost = 1): Run {
    switch (node.kind) {
      case 'literal':
        return this.constant(node.value)
      case 'name':
        return slots.has(node.name)
          ? this.chain(node, slots, startCost)
          : this.constant(new TypeValue(node.name))
      case 'select':
        return this.chain(node, slots, node.testOnly ? 0 : startCost)
      case 'call':
        return LINKS.has(node.name) ? this.chain(node, slots, startCost) : this.call(node, slots)
      case 'list':
        return this.list(node, slots)
      case 'map':
        return this.map(node, slots)
      case 'loop':
        return this.loop(node, slots)
    }
  }

  private constant(value: Result): Run {
    const run: Run = () => value
    this.constants.set(run, value)
    return run
  }

  private areConstant(parts: Run[]): boolean {
    return this.environment.dialect.isEager && parts.every((part) => this.constants.has(part))
  }

  private chain(last: Checked, slots: Slots, startCost: number): Run {
    const links: Link<Frame>[] = []
    let node = last
    for (;;) {
      const mode = node.kind === 'call' && LINKS.get(node.name)
      if (node.kind === 'select' && (node === last || !node.testOnly)) {
        links.unshift({ key: this.constant(node.field), mode: node.testOnly ? 'test' : 'plain' })
        node = node.operand
      } else if (node.kind === 'call' && mode) {
        const [operand, key] = node.args as [Checked, Checked]
        links.unshift({ key: this.plan(key, slots, 0), mode })
        node = operand
      } else break
    }
    const slot = node.kind === 'name' ? slots.get(node.name) : undefined
    const start: Run = slot === undefined ? this.plan(node, slots) : (frame) => frame[slot] ?? null
    const cost = node.kind === 'call' && node.name === '_?_:_' ? 0 : startCost
    return (frame) => {
      const value = start(frame)
      charge(cost)
      return links.length === 0 && !(value instanceof Optional) ? value : follow(value, links, frame)
    }
  }

  private call(node: Of<Checked, 'call'>, slots: Slots): Run {
    const { name, overloads = [] } = node
    const args = node.args.map((arg, i) => this.plan(arg, slots, name === '_?_:_' && i > 0 ? 0 : 1))
    const lazy = this.lazyCall(node, args)
    if (lazy) return lazy

    const costOf = runCostOf(name, overloads, this.isConstantSet(node, args))
    const run: Run = (frame) => {
      work(1)
      const values = args.map((arg) => arg(frame))
      charge(costOf(values))
      return firstError(values) ?? dispatch(name, overloads, values as Value[])
    }
    this.refuseBadPattern(name, args[1])
    if (!CONVERSIONS.includes(name) || !this.areConstant(args)) return run
    const value = run([])
    if (value instanceof CelError) throw new BadConstant(value.message)
    return this.constant(value)
  }

  /** Calls that may skip an argument, or overlook its error. */
  private lazyCall({ name, args: [firstNode] }: Of<Checked, 'call'>, args: Run[]): Run | undefined {
    const [first, second, third] = args as [Run, Run, Run]
    if (name === '_&&_' || name === '_||_') return logical(name === '_||_', first, second)
    if (name === '_?_:_') {
      return (frame) => {
        const test = first(frame)
        if (typeof test === 'boolean') return test ? second(frame) : third(frame)
        return test instanceof CelError ? test : NO_OVERLOAD
      }
    }
    if (name === 'or' || name === 'orValue') {
      return (frame) => {
        const optional = first(frame)
        if (!(optional instanceof Optional)) return optional
        return optional.value === undefined ? second(frame) : name === 'or' ? optional : optional.value
      }
    }
    if (name === '@not_strictly_false') {
      return (frame) => {
        charge(1)
        return first(frame) !== false
      }
    }
    if (
      name !== '_+_' ||
      firstNode?.kind !== 'name' ||
      firstNode.name !== ACCUMULATOR ||
      firstNode.type.name !== 'list'
    )
      return undefined
    // Nothing else can see a loop's list, so it grows in place.
    return (frame) => {
      const [sofar, more] = [first(frame), second(frame)]
      charge(1)
      if (sofar instanceof ListValue && more instanceof ListValue) sofar.items.push(...more.items)
      return firstError([sofar, more]) ?? sofar
    }
  }

  /** The server turns `x in [1, 2]` into a look-up that costs nothing. */
  private isConstantSet({ name, overloads = [] }: Of<Checked, 'call'>, args: Run[]): boolean {
    if (name !== '@in' || overloads.length > 1 || !this.areConstant(args.slice(1))) return false
    const list = this.constants.get(args[1] as Run)
    return (
      list instanceof ListValue &&
      !list.items.some((item) => item === null || item instanceof Composite || item instanceof Uint8Array)
    )
  }

  private refuseBadPattern(name: string, pattern: Run | undefined): void {
    const isPrepared =
      name === 'find' || name === 'findAll' || (name === 'matches' && this.environment.dialect.isEager)
    const text = isPrepared && pattern && this.constants.get(pattern)
    const regexp = typeof text === 'string' && compileRegexp(text)
    if (regexp && 'error' in regexp) throw new BadConstant(regexp.error)
  }

  private built(cost: number, parts: Run[], build: Run): Run {
    if (this.areConstant(parts)) return this.constant(build([]))
    return (frame) => {
      work(parts.length)
      const value = build(frame)
      charge(cost)
      return value
    }
  }

  private list(node: Of<Checked, 'list'>, slots: Slots): Run {
    const parts = node.items.map(({ value }) => this.plan(value, slots))
    return this.built(10, parts, (frame) => {
      const items: Result[] = []
      for (const [i, part] of parts.entries()) {
        const item = part(frame)
        if (item instanceof CelError) return item
        if (!node.items[i]?.optional) items.push(item)
        else if (!(item instanceof Optional)) return notOptional('list element', item)
        else if (item.value !== undefined) items.push(item.value)
      }
      return new ListValue(items)
    })
  }

  private map(node: Of<Checked, 'map'>, slots: Slots): Run {
    const entries = node.entries.map((entry) => ({
      ...entry,
      key: this.plan(entry.key, slots),
      value: this.plan(entry.value, slots),
    }))
    const parts = entries.flatMap(({ key, value }) => [key, value])
    return this.built(30, parts, (frame) => {
      const map = new EntryMap()
      for (const entry of entries) {
        const key = entry.key(frame)
        if (key instanceof CelError) return key
        const value = entry.value(frame)
        if (value instanceof CelError) return value
        if (!entry.optional) map.set(key, value)
        else if (!(value instanceof Optional)) return notOptional(`entry '${goText(key)}'`, value)
        else if (value.value === undefined) map.delete(key)
        else map.set(key, value.value)
      }
      return map
    })
  }

  private loop(node: Of<Checked, 'loop'>, slots: Slots): Run {
    const accumulator = this.size++
    const variables = node.variables.map(() => this.size++)
    const outer = new Map([...slots, [node.accumulator, accumulator]])
    const inner = new Map([...outer, ...node.variables.map((name, i) => [name, variables[i] ?? 0] as const)])
    const loop = {
      accumulator,
      variables,
      range: this.plan(node.range, slots),
      init: this.plan(node.init, slots),
      condition: this.plan(node.condition, inner),
      step: this.plan(node.step, inner),
      result: this.plan(node.result, outer),
      builds: node.init.kind,
    }
    return (frame) => runLoop(loop, frame)
  }
}
