import type { Environment, Library } from './arguments.ts'
import { partOf, toText } from './bytes.ts'
import { compile } from './compile/compile.ts'
import type { Dialect } from './dialect.ts'
import type { LuaFailure } from './failure.ts'
import { createEnvironment } from './library/environment.ts'
import { Declined, Interruption, metered, stepsPerSecond } from './meter.ts'
import { closureOf } from './runtime/bridge.ts'
import { Fault } from './runtime/fault.ts'
import { explainNilIndex } from './runtime/nil-path.ts'
import type { Observer } from './runtime/observer.ts'
import type { Printed } from './runtime/output.ts'
import { retainsOver } from './runtime/retained.ts'
import { Session } from './runtime/session.ts'
import { parse, type Script } from './syntax/parse.ts'
import { lineOf, located } from './syntax/tree.ts'
import { type Trace, Tracer } from './trace.ts'
import {
  isFunction,
  LuaError,
  type LuaValue,
  RaisedValue,
  ScriptFunction,
  toLuaString,
  typeOf,
} from './values.ts'

export interface RunOptions {
  /** Freezes the script's clock, in milliseconds since the epoch. */
  now?: number
  /** The deadline of the top level and the function together, in steps. Absent: Karmada's second. */
  maxSteps?: number
  /** Gives a `trace`. */
  trace?: boolean
  /** Gives a `trace` without the assigned values, which is quicker. */
  coverage?: boolean
  /** Follows the run, in place of a trace. */
  observer?: Observer
}

export interface LuaRun {
  /** As many as were asked for, or none after an error. */
  values: LuaValue[]
  error?: LuaFailure
  /** The line of the `return` that the function took, or else its first line. */
  returnLine?: number
  output: Printed[]
  /** Whether more was printed than is kept. */
  outputCut: boolean
  /** About one for each instruction, and the same on every run. */
  steps: number
  trace?: Trace
}

type Returned = Pick<LuaRun, 'values' | 'error' | 'returnLine'>

const maxMessageLength = 2 ** 20
const maxRetained = 64 * 2 ** 20

const notRun = (error: LuaFailure): LuaRun => ({ values: [], error, output: [], outputCut: false, steps: 0 })

/** One of Karmada's Lua states. Globals last from run to run. */
export class Vm {
  private environment: Environment
  private readonly modules: Readonly<Record<string, Library>>
  /** Bytes allocated since what the VM retains was last measured. */
  private unmeasured = 0

  /** `modules` are what `require` finds beside the standard libraries. */
  constructor(modules: Readonly<Record<string, Library>> = {}, dialect: Dialect = {}) {
    this.modules = modules
    this.environment = createEnvironment(modules, dialect)
  }

  /** Runs a script's top level, then calls one of its global functions. */
  run(
    source: string,
    functionName: string,
    args: LuaValue[],
    resultCount: number,
    options: RunOptions = {},
  ): LuaRun {
    const { now, trace = false, coverage } = options
    const maxSteps = Math.min(options.maxSteps ?? stepsPerSecond, stepsPerSecond)
    const { dialect } = this.environment
    const { script, error } = parse(source, dialect)
    if (error) return notRun(error)
    if (this.isOverfull()) {
      this.environment = createEnvironment(this.modules, dialect)
      return notRun({
        kind: 'limit',
        message:
          "not enough memory: earlier calls left over 64 MiB in globals, Rulepad's limit. The globals have been reset.",
      })
    }
    const tracer = trace || coverage ? new Tracer(trace) : undefined
    const session = new Session(this.environment, () => now ?? Date.now(), options.observer ?? tracer)
    const compiled = compile(script, dialect, session.observer !== undefined)
    if ('message' in compiled) return notRun(compiled)
    session.observer?.start?.(this.environment.globals, args)
    const [outcome, usage] = metered(maxSteps, () =>
      session.during(() => this.call(session, compiled.main, functionName, args, resultCount)),
    )
    this.unmeasured += usage.allocated
    const returned: Returned =
      outcome instanceof Fault ? { values: [], error: this.failure(outcome, script) } : outcome
    return {
      values: returned.values,
      error: returned.error,
      returnLine: returned.returnLine,
      output: session.printer.output,
      outputCut: session.printer.cut,
      steps: usage.steps,
      trace: tracer?.finish(script, compiled.sites),
    }
  }

  private isOverfull(): boolean {
    if (this.unmeasured < maxRetained / 4) return false
    this.unmeasured = 0
    return retainsOver(this.environment, maxRetained)
  }

  private call(
    session: Session,
    main: ScriptFunction,
    name: string,
    args: LuaValue[],
    resultCount: number,
  ): Returned | Fault {
    const topLevel = session.attempt(main, [])
    if (topLevel instanceof Fault) return topLevel
    const entry = this.environment.globals.get(name)
    if (!isFunction(entry)) {
      const message =
        entry === undefined ? `not found function ${name}` : `${name} is not a function: ${typeOf(entry)}`
      return { values: [], error: { kind: 'entry', message } }
    }
    session.returnedAt = undefined
    const results = session.attempt(entry, args)
    if (results instanceof Fault) return results
    // Karmada reads its results from the bottom of the stack, where those of the top level lie first.
    const values = [...topLevel, ...results].slice(0, resultCount)
    while (values.length < resultCount) values.push(undefined)
    session.observer?.returned?.(values)
    const exit =
      entry instanceof ScriptFunction ? (session.returnedAt ?? closureOf(entry).p.owner) : undefined
    return { values, returnLine: exit && lineOf(exit) }
  }

  private failure({ cause, value, line, node, local }: Fault, script: Script): LuaFailure {
    const kind = cause instanceof Interruption ? cause.kind : 'runtime'
    const message = toText(partOf(toLuaString(value), 0, maxMessageLength)).trimEnd()
    const failure: LuaFailure = { kind, message, line }
    if (cause instanceof Declined)
      Object.assign(failure, { message: `Not checked: ${message}`, hint: cause.advice })
    if (cause instanceof LuaError || cause instanceof RaisedValue) failure.cause = cause.cause
    // The node can be of an earlier script, which left its function in a global.
    if (!node || located(node).lineStarts !== located(script.chunk).lineStarts) return failure
    const { globals } = this.environment
    return {
      ...failure,
      offsets: located(node).range,
      ...(local && explainNilIndex(node, { script, local, globals })),
    }
  }
}
