import { isObject, type Path } from '../kube/json.ts'
import { compile } from '../lua/compile/compile.ts'
import type { FaultyShape } from '../lua/compile/faulty-shapes.ts'
import { toLua } from '../lua/data.ts'
import type { LuaFailure } from '../lua/failure.ts'
import { parse } from '../lua/syntax/parse.ts'
import type { LuaValue } from '../lua/values.ts'
import { Vm } from '../lua/vm.ts'
import { dialectOf } from './dialect.ts'
import { argumentOf } from './inputs/arguments.ts'
import { createKubeModule } from './kube/module.ts'
import { type InputName, inputsOf, type Operation, operations } from './operations.ts'
import { has } from './releases.ts'
import { Rejection } from './results/rejection.ts'
import { resultReaders } from './results/results.ts'
import type { Args, Dropped, KarmadaVm, Read, Results, Run, RunError, RunOptions } from './types.ts'

type Outcome = Partial<Pick<Run, 'results' | 'error' | 'dropped'>>

export function createKarmadaVm(release?: string): KarmadaVm {
  const vm: KarmadaVm = {
    lua: new Vm(
      has(release, 'kubeModule') ? { kube: createKubeModule(() => vm.notes, release) } : {},
      dialectOf(release),
    ),
    notes: { dropped: new Map() },
  }
  return vm
}

/** Runs one script as Karmada does. It changes nothing in `args`, and a fault of the script is a result. */
export function runScript(operation: Operation, script: string, args: Args, options: RunOptions = {}): Run {
  const started = performance.now()
  const { release, vm = createKarmadaVm(release), keyOrder, recordReads } = options
  const { luaFunction, results: resultKeys } = operations[operation]

  const reads: Read[] = []
  const recorderFor = (input: InputName) => (path: Path, line: number) => {
    reads.push({ input, path, line })
  }
  const luaArgs = inputsOf(operation).map((input) =>
    toLua(argumentOf(operation, args, input), {
      keyOrder,
      onRead: recordReads ? recorderFor(input) : undefined,
    }),
  )

  vm.notes = { dropped: new Map() }
  const ran = vm.lua.run(script, luaFunction, luaArgs, resultKeys.length, options)
  const outcome: Outcome = ran.error
    ? { error: scriptError(operation, ran.error) }
    : readResults(operation, ran.values, args, ran.returnLine, release)

  // A review makes thousands of runs, and spreading these objects would be a twentieth of its time.
  return {
    results: outcome.results,
    error: outcome.error,
    returnLine: ran.returnLine,
    output: ran.output,
    outputCut: ran.outputCut,
    steps: ran.steps,
    trace: ran.trace,
    dropped: [...vm.notes.dropped.values(), ...(outcome.dropped ?? [])],
    defaultNamespace: vm.notes.defaultNamespace,
    reads: recordReads ? reads : undefined,
    milliseconds: performance.now() - started,
  }
}

/** What the release compiles wrongly in a script. A run that comes to one of these is declined. */
export function shapesIn(script: string, release: string | undefined): readonly FaultyShape[] {
  const dialect = dialectOf(release)
  const parsed = parse(script, dialect).script
  const compiled = parsed && compile(parsed, dialect)
  return compiled && 'shapes' in compiled ? compiled.shapes : []
}

export const isDeclined = (script: string, release: string | undefined): boolean =>
  shapesIn(script, release).length > 0

function scriptError(operation: Operation, { kind, message, ...details }: LuaFailure): RunError {
  if (kind === 'declined') return { ...details, message, stage: kind }
  return {
    ...details,
    message:
      operation === 'InterpretComponent' ? `failed to run 'GetComponents' script: ${message}` : message,
    stage: kind === 'syntax' || kind === 'entry' ? kind : 'raised',
    ...(kind === 'deadline' && { timedOut: true }),
  }
}

function readResults(
  operation: Operation,
  values: LuaValue[],
  args: Args,
  line: number | undefined,
  release: string | undefined,
): Outcome {
  const objects = inputsOf(operation)
    .map((input) => argumentOf(operation, args, input))
    .filter(isObject)
  const results: Results = {}
  try {
    const dropped = operations[operation].results.flatMap((key, index): Dropped[] => {
      const { value, losses } = resultReaders[key](values[index], { objects, release })
      results[key] = value
      return losses.map((loss) => ({ ...loss, from: key, line }))
    })
    return { results, dropped }
  } catch (error) {
    if (!(error instanceof Rejection)) throw error
    return {
      error: { stage: 'rejected', rejection: error.kind, message: error.message, hint: error.hint, line },
    }
  }
}
