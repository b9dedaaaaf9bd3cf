import { type Answer, type Layers, loadChain, runServers, type Source } from './chain/chain.ts'
import { describeWebhook, webhooksFor } from './chain/webhooks.ts'
import { servers } from './customization/serving.ts'
import { argumentError, objectOf } from './inputs/arguments.ts'
import type { Draft, Target } from './model.ts'
import { type Operation, operations } from './operations.ts'
import { hasReached } from './releases.ts'
import { type InterpretRequest, readRequest } from './request.ts'
import { targetMismatch, targetOf } from './target.ts'
import type { Args, Results, RunOptions } from './types.ts'

export type Interpretation = {
  /** What `print` wrote. */
  output: string
  /** About the files, such as a repeated key or a misspelt field. */
  warnings?: string[]
  /** With `chain`: who answered. */
  source?: Source
  /** The customization whose script failed, or with `chain` answered. */
  customization?: string
} & (
  | { results: Results; error?: undefined }
  | {
      results?: undefined
      /** In Karmada's words. */
      error: string
      /** Whether a file could not be read, the operation failed, or Rulepad cannot know the answer. */
      stage: 'input' | 'run' | 'not-checked'
      /** Rulepad's explanation. */
      hint?: string
      /** In the script that failed. */
      line?: number
    }
)

/** Answers as `karmadactl interpret` does, or with `chain` as a control plane does. Bad input gives `error`. */
export async function interpret(request: InterpretRequest): Promise<Interpretation> {
  const read = readRequest(request)
  if ('error' in read) return { error: read.error, stage: 'input', output: '' }
  const { operation, args, warnings, ...layers } = read
  const answer = request.chain
    ? await interpretChain(operation, layers, args, request.customizations ?? '')
    : interpretParsed(operation, layers.customizations, args, { release: layers.release })
  return { ...answer, warnings: [...warnings, ...(answer.warnings ?? [])] }
}

/** `manifests` is searched for webhooks that would take the operation. */
export async function interpretChain(
  operation: Operation,
  layers: Layers,
  args: Args,
  manifests: string,
): Promise<Interpretation> {
  const complaint = argumentError(operation, args)
  if (complaint) return { error: complaint, stage: 'run', output: '' }
  const target = targetOf(objectOf(operation, args) ?? {})
  const answer = (await loadChain(layers, target)).call(operation, args)
  const webhooks = webhooksFor(manifests, layers, target).filter((hook) =>
    hook.operations.includes(operation),
  )
  const { source, customization } = answer
  return { ...toInterpretation(answer), source, customization, warnings: webhooks.map(describeWebhook) }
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
  const { since } = operations[operation]
  if (!hasReached(options.release, since)) {
    const hint = `${operation} needs Karmada ${since}, and you run ${options.release}.`
    return { error: `operation ${operation} is not supported`, stage: 'run', hint, output: '' }
  }
  const target = targetOf(objectOf(operation, args) ?? {})
  const serving = servers(customizations, target, operation)
  if (serving.length) return toInterpretation(runServers(operation, serving, args, options))
  const hint = whyUnserved(operation, customizations, target)
  return { error: 'rule is not enabled', stage: 'run', hint, output: '' }
}

function toInterpretation({
  results = {},
  error,
  customization,
  runs,
}: Omit<Answer, 'source'>): Interpretation {
  const output = runs.flatMap((run) => run.output.map(({ text }) => `${text}\n`)).join('')
  if (!error) return { results, output }
  const stage = error.kind === 'not-imported' || error.stage === 'declined' ? 'not-checked' : 'run'
  return { error: error.message, stage, hint: error.hint, customization, line: error.line, output }
}

function whyUnserved(operation: Operation, customizations: readonly Draft[], target: Target): string {
  const candidates = customizations.filter(({ scripts }) => scripts[operation])
  const closest = candidates.find((candidate) => candidate.target.kind === target.kind) ?? candidates[0]
  const mismatch = closest && targetMismatch(closest.target, { ...target })
  if (mismatch) return `${closest.name}: ${mismatch.message}`
  return `No customization has a script at \`spec.customizations.${operations[operation].field}.luaScript\`.`
}
