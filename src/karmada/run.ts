import { isObject, type Path } from '../kube/json.ts'
import { toLua } from '../lua/data.ts'
import type { LuaFailure } from '../lua/failure.ts'
import type { LuaValue } from '../lua/values.ts'
import { Vm } from '../lua/vm.ts'
import { argumentOf } from './inputs/arguments.ts'
import { createKubeModule } from './kube/module.ts'
import { type InputName, inputsOf, type Operation, operations } from './operations.ts'
import { has, refusedSince } from './releases.ts'
import { Rejection } from './results/rejection.ts'
import { resultReaders } from './results/results.ts'
import type { Args, Dropped, KarmadaVm, Read, Results, Run, RunError, RunOptions } from './types.ts'

export function createKarmadaVm(release?: string): KarmadaVm {
  const vm: KarmadaVm = {
    lua: new Vm(has(release, 'kubeModule') ? { kube: createKubeModule(() => vm.notes, release) } : {}, {
      without: has(release, 'stringAndMath') ? [] : ['string', 'math'],
    }),
    notes: { dropped: new Map() },
  }
  return vm
}

/** Runs one script as Karmada does. It changes nothing in `args`, and a fault of the script is a result. */
export function runScript(operation: Operation, script: string, args: Args, options: RunOptions = {}): Run {
  const started = performance.now()
  const { release, vm = createKarmadaVm(release), keyOrder, recordReads, ...luaOptions } = options
  const { luaFunction, results: resultKeys } = operations[operation]

  const reads = new Map<string, Read>()
  const recorderFor = (input: InputName) => (path: Path, line: number) => {
    reads.set(JSON.stringify([input, line, path]), { input, path, line })
  }
  const luaArgs = inputsOf(operation).map((input) =>
    toLua(argumentOf(operation, args, input), {
      keyOrder,
      onRead: recordReads ? recorderFor(input) : undefined,
    }),
  )

  vm.notes = { dropped: new Map() }
  const { values, error, ...observed } = vm.lua.run(
    script,
    luaFunction,
    luaArgs,
    resultKeys.length,
    luaOptions,
  )
  const { dropped = [], ...outcome } = error
    ? { error: scriptError(operation, error, release) }
    : readResults(operation, values, args, observed.returnLine, release)

  return {
    ...observed,
    ...outcome,
    dropped: [...vm.notes.dropped.values(), ...dropped],
    defaultNamespace: vm.notes.defaultNamespace,
    reads: recordReads ? [...reads.values()] : undefined,
    milliseconds: performance.now() - started,
  }
}

function scriptError(
  operation: Operation,
  { kind, message, ...details }: LuaFailure,
  release?: string,
): RunError {
  const refused = details.cause?.kind === 'refused' ? details.cause.callee : undefined
  if (refused && !has(release, refusedSince(refused))) {
    const since = refusedSince(refused)
    return {
      ...details,
      message: `Not checked: Karmada ${release} runs ${refused}, and Rulepad does not.`,
      hint: `Karmada refuses \`${refused}\` from ${since}, so this script stops working when you upgrade.`,
      stage: 'raised',
    }
  }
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
): Partial<Pick<Run, 'results' | 'error' | 'dropped'>> {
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
