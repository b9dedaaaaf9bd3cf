import type { Frame } from 'fengari-web'
import { state } from '../runtime/bridge.ts'
import { closureIn, instructionIn, lineFrom, scriptFrame, valueIn } from '../runtime/frames.ts'
import type { Observer, Site } from '../runtime/observer.ts'
import type { Node } from '../syntax/nodes.ts'
import type { Variable } from '../syntax/scopes.ts'
import { isCall, isLoop, lineOf, offsetsOf } from '../syntax/tree.ts'
import { LuaTable, type LuaValue } from '../values.ts'
import { Heap } from './heap.ts'
import type { Binding, InputRead, Recording, Step, StepPlace } from './recording.ts'

export const maxSteps = 10_000
const maxValues = 300_000
/** For the return or failure of a run that was cut. */
const maxLastValues = 50_000

/** A call of a script function that is in progress. */
interface Activation extends Pick<Step, 'name' | 'depth' | 'caller' | 'previous'> {
  site?: Site
  passes: Map<Node, number>
}

/** A step whose values are still the script's own. */
type LiveStep = Omit<Step, 'values'> & { values: LuaValue[] }

function nameOf(node: Node | null | undefined): string | undefined {
  if (node?.type !== 'MemberExpression') return node?.type === 'Identifier' ? node.name : undefined
  return `${nameOf(node.base) ?? '…'}${node.indexer}${node.identifier.name}`
}

/** Records one run in a fresh VM, so that it can be stepped through in both directions. */
export class Recorder implements Observer {
  private readonly steps: Step[] = []
  private readonly heap = new Heap(maxValues, () =>
    this.phase === 'cut' ? undefined : { from: this.steps.length, by: this.place() },
  )
  private readonly activations = new WeakMap<Frame, Activation>()
  private readonly scopes = new Map<Site, { variables: Variable[]; bindings: Binding[] }>()
  private readonly reads: (InputRead & { input: number; parent: string })[] = []
  private entry?: { activation: Activation; step: number; parameters: (string | undefined)[] }
  private failure?: LiveStep
  private results?: readonly LuaValue[]
  /** Between statements, a write is the work of the one before. After a cut, nobody knows whose it is. */
  private phase: 'running' | 'between' | 'cut' | 'after-cut' = 'running'

  start(globals: LuaTable, args: readonly LuaValue[]): void {
    this.heap.watch(globals)
    for (const [input, value] of args.entries()) {
      this.heap.show(value)
      this.watchReads(input, value, '')
    }
  }

  enter(): void {
    const { owner } = closureIn(state.ci).p
    const outer = scriptFrame(state.ci.previous)
    // A tail call takes over its caller's frame.
    const replaced = this.activations.get(state.ci)
    const caller = replaced ?? (outer && this.activations.get(outer))
    const call = !replaced && outer === state.ci.previous ? instructionIn(outer).node : undefined
    const name =
      owner.type === 'Chunk'
        ? 'top level'
        : (nameOf(owner.identifier) ?? nameOf(call && isCall(call) ? call.base : undefined) ?? 'function')
    const activation = {
      name,
      depth: caller ? caller.depth + 1 : 0,
      caller: caller?.previous,
      passes: new Map(),
    }
    this.activations.set(state.ci, activation)
    if (!caller && owner.type !== 'Chunk')
      this.entry = { activation, step: this.steps.length, parameters: owner.parameters.map(nameOf) }
  }

  before(site: Site): void {
    const { node } = site
    if (node.type !== 'ElseClause' && node.type !== 'DoStatement') this.arrive(site, node)
    if (isLoop(node)) this.running().passes.set(node, 1)
  }

  again(site: Site): void {
    const { node } = site
    const { passes } = this.running()
    const next = (passes.get(node) ?? 0) + 1
    this.arrive(site, node.type === 'RepeatStatement' ? node.condition : node)
    passes.set(node, next)
  }

  created(table: LuaTable): void {
    if (this.phase !== 'cut') this.heap.show(table)
  }

  raised(inner: Frame): void {
    let frame: Frame | undefined = inner
    while (frame && !this.activations.get(frame)?.site) frame = scriptFrame(frame.previous)
    if (frame) this.failure = this.capture(frame, lineFrom(frame) as number)
  }

  returned(values: readonly LuaValue[]): void {
    this.results = values
  }

  /** Nothing, if no statement ran or the entry function is missing. */
  finish(): Recording | undefined {
    const { steps, heap, entry, results } = this
    const cut = this.phase === 'cut'
    const last = results ? this.exit() : this.failure
    if (!last) return undefined
    if (cut) heap.restart(maxLastValues)
    this.phase = cut ? 'after-cut' : 'between'
    const returned = results?.map((value) => heap.show(value))
    this.add(cut ? { ...last, caller: undefined, previous: undefined } : last)
    // A table that was read only on the way to one of its fields goes without saying.
    const passed = new Set(this.reads.map(({ input, parent }) => input + parent))
    const reads = this.reads
      .filter(({ input, path }) => !passed.has(input + path))
      .map(({ input, path, value, step, line }) => ({
        value,
        step,
        line,
        path: (entry?.parameters[input] ?? `argument ${input + 1}`) + path,
      }))
    return {
      steps,
      entry: Math.min(entry?.step ?? 0, steps.length - 1),
      tables: heap.tables,
      returned,
      reads,
      cut,
    }
  }

  private exit(): LiveStep | undefined {
    if (!this.entry) return undefined
    const { name, previous, site } = this.entry.activation
    return {
      line: site ? lineOf(site.node) : 1,
      name,
      depth: 0,
      previous,
      bindings: [],
      values: [],
      loops: [],
    }
  }

  private running(): Activation {
    return this.activations.get(state.ci) as Activation
  }

  /** The statement that is running, or else the one that ran last. */
  private place(): StepPlace | undefined {
    const frame = scriptFrame(state.ci)
    const step = (frame && this.activations.get(frame)?.previous) ?? this.steps.length - 1
    const line = this.steps[step]?.line
    if (line === undefined || this.phase === 'after-cut') return undefined
    return { step, line: this.phase === 'running' ? (lineFrom(state.ci) ?? line) : line }
  }

  private arrive(site: Site, node: Node): void {
    const activation = this.running()
    activation.site = site
    if (this.steps.length >= maxSteps || this.heap.room <= 0) this.phase = 'cut'
    if (this.phase === 'cut') return
    this.phase = 'between'
    this.add(this.capture(state.ci, lineOf(node)))
    this.phase = 'running'
    activation.previous = this.steps.length - 1
  }

  private add(step: LiveStep): void {
    this.steps.push({ ...step, values: step.values.map((value) => this.heap.show(value)) })
  }

  private capture(frame: Frame, line: number): LiveStep {
    const { site, passes, ...call } = this.activations.get(frame) as Required<Activation>
    const { variables, bindings } = this.scopeAt(site, frame)
    const loops = site.loops.map((loop) => ({ line: lineOf(loop), pass: passes.get(loop) ?? 1 }))
    return { ...call, line, bindings, values: variables.map((variable) => valueIn(frame, variable)), loops }
  }

  private scopeAt(site: Site, frame: Frame): { variables: Variable[]; bindings: Binding[] } {
    const known = this.scopes.get(site)
    if (known) return known
    const { owner, captures } = closureIn(frame).p
    const isShown = ({ name, kind, references }: Variable): boolean =>
      references.length > 0 || (name !== '_' && kind !== 'implicit')
    // Of two with one name, the later hides the earlier.
    const variables = [
      ...new Map(
        [...captures, ...site.locals].filter(isShown).map((variable) => [variable.name, variable]),
      ).values(),
    ]
    const bindings = variables.map((variable) => ({
      name: variable.name,
      id: offsetsOf(variable.declaration ?? variable.declaredBy)[0],
      isUpvalue: variable.owner !== owner,
    }))
    this.scopes.set(site, { variables, bindings })
    return { variables, bindings }
  }

  private watchReads(input: number, table: LuaValue, path: string): void {
    if (!(table instanceof LuaTable)) return
    const given = new Map(table.entries())
    const seen = new Set<LuaValue>()
    table.onRead = (key) => {
      const value = table.get(key)
      const place = this.phase === 'running' && !seen.has(key) && value === given.get(key) && this.place()
      if (!place) return
      seen.add(key)
      this.reads.push({
        ...place,
        input,
        parent: path,
        path: path + this.heap.keyOf(key),
        value: this.heap.show(value),
      })
      this.watchReads(input, value, path + this.heap.keyOf(key))
    }
  }
}
