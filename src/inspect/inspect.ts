import { targetSchema } from '../crd/target-schema.ts'
import { servers } from '../karmada/customization/serving.ts'
import { objectOf } from '../karmada/inputs/arguments.ts'
import { interpretParsed } from '../karmada/interpret.ts'
import { readRelease } from '../karmada/releases.ts'
import { type InterpretRequest, readRequest } from '../karmada/request.ts'
import { targetOf } from '../karmada/target.ts'
import type { Finding } from './finding.ts'
import { inspectScript } from './inspect-script.ts'

export interface InspectRequest extends InterpretRequest {
  /** The target's CustomResourceDefinition, which says what fields exist and which are optional. */
  crd?: string
  /** The Karmada release that will run the script, such as `1.12`. Absent: the newest. */
  release?: string
}

export interface InspectResult {
  /** Each range refers to the script of the customization that the finding names. */
  findings: (Finding & { customization: string })[]
  /** Whether the probes ran out of budget, so that there may be more to find. */
  stoppedEarly: boolean
  /** Why nothing was probed: an input cannot be read, or the operation fails on it. */
  error?: string
}

/** Finds what would go wrong in a control plane. Without an object, it only lints. Bad input gives `error`. */
export async function inspect(request: InspectRequest): Promise<InspectResult> {
  const refusal = (error: string): InspectResult => ({ findings: [], stoppedEarly: false, error })
  const read = readRequest(request)
  if ('error' in read) return refusal(read.error)
  const { operation, customizations, args } = read
  const { crd, desired, observed, status, replicas } = request
  if (typeof (crd ?? '') !== 'string') return refusal('`crd` must be a string of YAML or JSON.')
  const chosen = readRelease(request.release || undefined)
  if ('error' in chosen) return refusal(chosen.error)
  const { release } = chosen

  // An empty status file is an empty list, while a blank sample is nil.
  const items = args.items?.length === 0 ? '[]' : (status ?? '')
  const samples = { desired: desired ?? '', observed: observed ?? '', status: items, replicas: replicas ?? 0 }
  const object = objectOf(operation, args)
  const drafts = object ? servers(customizations, targetOf(object), operation) : customizations
  const result: InspectResult = { findings: [], stoppedEarly: false }
  for (const draft of drafts.filter(({ scripts }) => scripts[operation])) {
    const { apiVersion, kind } = draft.target
    if (crd && !targetSchema(crd, draft.target))
      return refusal(`\`crd\` holds no readable definition of ${apiVersion} ${kind}.`)
    const [script = '', schema] = [draft.scripts[operation], targetSchema(crd ?? '', draft.target)?.schema]
    const { findings, stoppedEarly } = inspectScript({
      operation,
      script,
      samples,
      schema,
      release,
      source: draft.source,
    })
    result.findings.push(...findings.map((finding) => ({ ...finding, customization: draft.name })))
    result.stoppedEarly ||= stoppedEarly
  }
  const error = object && interpretParsed(operation, customizations, args).error
  return error ? { ...result, error } : result
}
