// Turns a checked tree into closures, which charge run-time cost at the same steps as cel-go.

import type { Checked } from '../checker/check.ts'
import { runCostOf } from '../cost/run-costs.ts'
import type { Environment } from '../dialects.ts'
import { CONVERSIONS } from '../library/conversions.ts'
import { compilePattern } from '../library/regex.ts'
import { dispatch } from '../overloads.ts'
import type { Of } from '../syntax/tree.ts'
import { follow, type Link } from './access.ts'
import { buildList, buildMap } from './aggregates.ts'
import { firstError, ListValue, Optional } from './collections.ts'
import { planLazyCall } from './lazy-calls.ts'
import { type Frame, type Run, runLoop } from './loops.ts'
import { charge, resetMeter, work } from './meter.ts'
import { CelError, Composite, type Result, TypeValue, type Value } from './values.ts'

/** A constant that cannot be worked out, which the server refuses along with the rule. */
export class BadConstant extends Error {}

/** Where each name is kept in the frame. */
type Slots = ReadonlyMap<string, number>

const LINKS = new Map<string, Link<Frame>['mode']>([
  ['_[_]', 'plain'],
  ['_[?_]', 'optional'],
  ['_?._', 'optional'],
])

const isPrimitive = (value: Result): boolean =>
  value !== null && !(value instanceof Composite || value instanceof Uint8Array)

/** Constants are free: what one costs does not count against the next. */
function workOut(run: Run): Result {
  resetMeter()
  return run([])
}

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
    const lazy = planLazyCall(node, args, this.environment.dialect)
    if (lazy) return lazy

    const set = this.constantSet(node, args)
    if (set?.size === 0) return this.constant(false)
    const costOf = runCostOf(name, overloads, set !== undefined)
    const run: Run = (frame) => {
      work(1)
      const values = args.map((arg) => arg(frame))
      charge(costOf(values))
      return firstError(values) ?? dispatch(name, overloads, values as Value[])
    }
    this.refuseBadPattern(name, args[1])
    if (!CONVERSIONS.includes(name) || !this.areConstant(args)) return run
    const value = workOut(run)
    if (value instanceof CelError) throw new BadConstant(value.message)
    return this.constant(value)
  }

  /** The server turns `x in [1, 2]` into a look-up that costs nothing, and `x in []` into `false`. */
  private constantSet(
    { name, overloads = [] }: Of<Checked, 'call'>,
    [, right]: Run[],
  ): ListValue | undefined {
    const list =
      name === '@in' &&
      overloads.length === 1 &&
      right &&
      this.areConstant([right]) &&
      this.constants.get(right)
    return list instanceof ListValue && list.items.every(isPrimitive) ? list : undefined
  }

  private refuseBadPattern(name: string, pattern: Run | undefined): void {
    const isPrepared =
      name === 'find' || name === 'findAll' || (name === 'matches' && this.environment.dialect.isEager)
    const text = isPrepared && pattern && this.constants.get(pattern)
    const regexp = typeof text === 'string' && compilePattern(text)
    if (regexp && 'error' in regexp) throw new BadConstant(regexp.error)
  }

  private built(cost: number, parts: Run[], build: Run): Run {
    if (this.areConstant(parts)) return this.constant(workOut(build))
    return (frame) => {
      work(parts.length)
      const value = build(frame)
      charge(cost)
      return value
    }
  }

  private list({ items }: Of<Checked, 'list'>, slots: Slots): Run {
    const elements = items.map(({ value, optional }) => ({ value: this.plan(value, slots), optional }))
    return this.built(
      10,
      elements.map(({ value }) => value),
      buildList(elements),
    )
  }

  private map(node: Of<Checked, 'map'>, slots: Slots): Run {
    const entries = node.entries.map(({ key, value, optional }) => ({
      key: this.plan(key, slots),
      value: this.plan(value, slots),
      optional,
    }))
    return this.built(
      30,
      entries.flatMap(({ key, value }) => [key, value]),
      buildMap(entries),
    )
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
