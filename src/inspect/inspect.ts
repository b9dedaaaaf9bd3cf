import { targetSchema } from '../crd/target-schema.ts'
import type { Examination } from '../karmada/context.ts'
import { servers } from '../karmada/customization/serving.ts'
import { objectOf } from '../karmada/inputs/arguments.ts'
import { readSamples } from '../karmada/inputs/samples.ts'
import { interpretParsed } from '../karmada/interpret.ts'
import { type InterpretRequest, readRequest } from '../karmada/request.ts'
import { targetOf } from '../karmada/target.ts'
import { examine } from './examine.ts'
import type { Finding } from './finding.ts'
import { samplesOf } from './search/input.ts'

export interface InspectRequest extends InterpretRequest {
  /** The target's CustomResourceDefinition, which says what fields exist and which are optional. */
  crd?: string
}

export interface InspectResult extends Pick<Examination, 'notChecked'> {
  /** Each range refers to the script of the customization that the finding names. */
  findings: (Finding & { customization: string })[]
  /** Whether the review ran out of steps, so that there may be more to find. */
  stoppedEarly: boolean
  /** An input cannot be read, or the operation fails on it. */
  error?: string
}

/** The review of one operation's script, with the given call as its sample. Bad input gives `error`. */
export async function inspect(request: InspectRequest): Promise<InspectResult> {
  const result: InspectResult = { findings: [], notChecked: [], stoppedEarly: false }
  const read = readRequest(request)
  if ('error' in read) return { ...result, error: read.error }
  const { operation, customizations: installed, args, release, bundled } = read
  const crd = request.crd ?? ''
  if (typeof crd !== 'string') return { ...result, error: '`crd` must be a string of YAML or JSON.' }

  const object = objectOf(operation, args)
  const samples = samplesOf({ args })
  const call = readSamples(operation, samples).args
  const calls = call ? [{ operation, args: call, samples }] : []
  for (const draft of object ? servers(installed, targetOf(object), operation) : installed) {
    if (crd && draft.scripts[operation] && !targetSchema(crd, draft.target))
      return {
        ...result,
        error: `\`crd\` holds no readable definition of ${draft.target.apiVersion} ${draft.target.kind}.`,
      }
    const context = {
      draft,
      installed: installed.filter((each) => each !== draft),
      bundled,
      calls,
      objects: [],
      crd,
      release,
    }
    const { findings, notChecked } = await examine(context, { only: operation })
    result.findings.push(...findings.map((finding) => ({ ...finding, customization: draft.name })))
    result.notChecked.push(...notChecked)
  }
  const answer = object && interpretParsed(operation, installed, args, { release })
  const error = answer?.error !== undefined && [answer.error, answer.hint].filter(Boolean).join('. ')
  return {
    ...result,
    stoppedEarly: result.notChecked.some(({ id }) => id === 'probes-skipped'),
    ...(error && { error }),
  }
}
