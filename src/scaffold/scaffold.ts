import { fieldOf } from '../crd/field-error.ts'
import { keywordErrors } from '../crd/object/keywords.ts'
import { samplesOf } from '../fleet/step-samples.ts'
import { exportDraft } from '../karmada/customization/export.ts'
import type { Draft, Samples, Target, TestCase } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import type { Json, JsonObject } from '../kube/json.ts'
import { counted, listed, listedAsCode } from '../text/words.ts'
import type { Decision } from './decisions.ts'
import { bundledDecisions } from './draft.ts'
import { isHealthy } from './health/write-health.ts'
import { type Example, type Kind, loadKind, markOf } from './kind.ts'
import { when } from './lua/text.ts'
import { mendedDraft, scriptsOf } from './mend.ts'
import { type Failure, readPasted, type ScaffoldRequest } from './read.ts'

export interface Scaffold {
  draft: Draft
  samples: Samples
  cases: TestCase[]
  /** What the user must answer before relying on the draft, by marking an object. */
  question?: string
  decisions: Decision[]
  /** For each operation, what its script rests on or why it was left unset. Backticks mark code. */
  notes: Record<Operation, string>
  /** What the user must know before applying the draft. The question, if there is one, comes first. */
  remarks: string[]
  /** The text of the target's CRD, or blank. */
  crd: string
}

/** `clusterqueue.kueue.x-k8s.io`: a valid name that no other kind gets. */
function nameFor({ apiVersion, kind }: Target): string {
  const labels = [kind, ...apiVersion.split('/').slice(0, -1)].join('.').toLowerCase().split('.')
  const cleaned = labels.map((label) => label.match(/[a-z0-9]+/g)?.join('-')).filter(Boolean)
  return cleaned.join('.').slice(0, 253).replace(/[.-]$/, '') || 'customization'
}

/** As the API server reads it. Go prints an unset time as null. */
const withoutNulls = (object: JsonObject): Json =>
  JSON.parse(JSON.stringify(object, (_, value) => value ?? undefined))

/** A missing field is no sign of another release: the CRD may have a default for it. */
const refusals = ({ examples, schema = {} }: Kind): string[] =>
  examples.flatMap(({ object, name }) =>
    keywordErrors(withoutNulls(object), schema)
      .filter(({ type }) => type !== 'Required')
      .map(
        (error) =>
          `The CRD would refuse \`${name}\` at \`${fieldOf(error)}\`. Check that both come from the same release.`,
      ),
  )

type Judged = Example & { healthy: boolean }

/** People mostly paste what is running well, so a draft that finds nothing healthy is probably wrong. */
function questionAbout(judged: Judged[]): string | undefined {
  if (judged.length === 0 || judged.some(({ healthy, marked }) => healthy || marked !== undefined))
    return undefined
  const names = listedAsCode(
    judged.map(({ name }) => name),
    3,
  )
  return `The draft calls ${names} unhealthy, and with failover Karmada moves what is unhealthy. Is that right?`
}

/** A reviewed customization for a kind, with sample inputs and test cases that pass. */
export async function scaffoldResource(request: ScaffoldRequest): Promise<Scaffold | Failure> {
  const choices = request.choices ?? {}
  const pasted = readPasted(request)
  if ('error' in pasted) return pasted
  const { target, objects, passedOver } = pasted
  const kind = await loadKind(pasted, choices)
  const { drafted, args, cases, remarks } = await mendedDraft(kind, choices)
  const scripts = scriptsOf(drafted)
  const written = Object.values(drafted)

  // An object without a status is a manifest, and says nothing about health.
  const judged = (drafted.InterpretHealth.decisions ? kind.examples : [])
    .filter(({ object }) => object.status)
    .map((example) => ({ ...example, healthy: isHealthy(scripts.InterpretHealth, example.object) }))
  const question = questionAbout(judged)
  const contradictions = judged
    .filter(({ marked, healthy }) => marked === !healthy)
    .map(
      ({ name, healthy }) =>
        `The script still calls \`${name}\` ${healthy ? 'healthy' : 'unhealthy'}. Paste an object that differs from it, or change the decisions on health.`,
    )
  return {
    draft: { name: nameFor(target), target, scripts },
    samples: samplesOf(args),
    cases,
    question,
    decisions: [
      ...judged.map((example) => markOf(example, choices, example.healthy)),
      ...bundledDecisions(target, choices),
      ...written.flatMap(({ decisions = [] }) => decisions),
    ],
    notes: Object.fromEntries(
      Object.entries(drafted).map(([operation, { note }]) => [operation, note]),
    ) as Scaffold['notes'],
    remarks: [
      ...(question ? [question] : []),
      ...contradictions,
      ...refusals(kind).slice(0, 1),
      ...remarks,
      ...written.flatMap(({ remark }) => remark || []),
      ...when(
        scripts.InterpretHealth && !objects.some(({ status }) => status),
        'Health is guessed from the CRD alone. An object from a running cluster shows what the controller really writes.',
      ),
      ...when(
        passedOver.length > 0,
        `This is for ${target.kind}, and passes over ${counted(passedOver.length, 'other document')}: ${listed(passedOver, 3)}.`,
      ),
    ],
    crd: kind.crd,
  }
}

export type ScaffoldResult =
  | (Omit<Scaffold, 'draft' | 'crd'> & { customization: string; error?: undefined })
  | { error: string; customization?: undefined }

/** Writes a ResourceInterpreterCustomization, as YAML, for some objects of a kind, its CRD or both. */
export async function scaffold(request: ScaffoldRequest): Promise<ScaffoldResult> {
  const result = await scaffoldResource(request ?? {})
  if ('error' in result) return result
  const { draft, crd: _, ...rest } = result
  return { customization: exportDraft(draft), ...rest }
}
