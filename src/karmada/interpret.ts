import type { Json } from '../kube/json.ts'
import { servers } from './customization/serving.ts'
import { argumentError, objectOf } from './inputs/arguments.ts'
import type { Draft, Target } from './model.ts'
import { type Operation, operations } from './operations.ts'
import { type InterpretRequest, readRequest } from './request.ts'
import { uniteDependencies } from './results/dependencies.ts'
import { createKarmadaVm, runScript } from './run.ts'
import { targetMismatch, targetOf } from './target.ts'
import type { Args, Results, RunOptions } from './types.ts'

export type Interpretation = {
  /** What `print` wrote. */
  output: string
  /** About the files, such as a repeated key or a misspelt field. */
  warnings?: string[]
} & (
  | { results: Results; error?: undefined }
  | {
      results?: undefined
      /** In Karmada's words. */
      error: string
      /** Whether a file could not be read, or the operation failed. */
      stage: 'input' | 'run'
      /** Rulepad's explanation. */
      hint?: string
      /** The name of the customization whose script failed, and the line in that script. */
      customization?: string
      line?: number
    }
)

/** Answers as `karmadactl interpret` does. Bad input gives `error`, never an exception. */
export async function interpret(request: InterpretRequest): Promise<Interpretation> {
  const read = readRequest(request)
  if ('error' in read) return { error: read.error, stage: 'input', output: '' }
  return { ...interpretParsed(read.operation, read.customizations, read.args), warnings: read.warnings }
}

/** Chooses the scripts that serve the object and runs them in one VM. Only dependencies can have several. */
export function interpretParsed(
  operation: Operation,
  customizations: readonly Draft[],
  args: Args,
  options: RunOptions = {},
): Interpretation {
  const complaint = argumentError(operation, args)
  if (complaint) return { error: complaint, stage: 'run', output: '' }
  const target = targetOf(objectOf(operation, args) ?? {})
  const vm = options.vm ?? createKarmadaVm()
  const answers: Results[] = []
  let output = ''

  for (const { name, scripts } of servers(customizations, target, operation)) {
    const { results, error, ...run } = runScript(operation, scripts[operation] ?? '', args, {
      ...options,
      vm,
    })
    output += run.output.map(({ text }) => `${text}\n`).join('')
    if (results) answers.push(results)
    else if (error) {
      return {
        error: error.message,
        stage: 'run',
        hint: error.hint,
        customization: name,
        line: error.line,
        output,
      }
    }
  }

  const [results] = answers
  if (!results) {
    return {
      error: 'rule is not enabled',
      stage: 'run',
      hint: whyUnserved(operation, customizations, target),
      output,
    }
  }
  if (answers.length === 1) return { results, output }
  const dependencies = uniteDependencies(answers.flatMap((answer) => answer.dependencies as Json[]))
  return { results: { dependencies }, output }
}

function whyUnserved(operation: Operation, customizations: readonly Draft[], target: Target): string {
  const candidates = customizations.filter(({ scripts }) => scripts[operation])
  const closest = candidates.find((candidate) => candidate.target.kind === target.kind) ?? candidates[0]
  const mismatch = closest && targetMismatch(closest.target, { ...target })
  if (mismatch) return `${closest.name}: ${mismatch.message}`
  return `No customization has a script at \`spec.customizations.${operations[operation].field}.luaScript\`.`
}
