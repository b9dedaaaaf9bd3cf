import { samplesOf } from '../fleet/step-samples.ts'
import { recordCase } from '../karmada/cases/record.ts'
import { linkOf } from '../karmada/chain/links.ts'
import { exportDraft } from '../karmada/customization/export.ts'
import type { Draft, Samples, Scripts, Target, TestCase } from '../karmada/model.ts'
import { type Operation, operationNames } from '../karmada/operations.ts'
import { runScript } from '../karmada/run.ts'
import { toYaml } from '../kube/to-yaml.ts'
import { listedAsCode } from '../text/words.ts'
import { type Choices, type Decision, decide } from './decisions.ts'
import { describePath } from './fields.ts'
import { isHealthy } from './health/choose.ts'
import { healthScript } from './health/write-health.ts'
import { type Written, when } from './lua-text.ts'
import { markOf, type Resource, readResource, type ScaffoldRequest } from './resource.ts'
import { planCases } from './samples/cases.ts'
import { writeRetain } from './spec/retain.ts'
import { writeGetDependencies } from './spec/write-dependencies.ts'
import { writeGetComponents, writeGetReplicas, writeReviseReplica } from './spec/write-replicas.ts'
import { leavesOf } from './status/merges.ts'
import { writeAggregateStatus, writeReflectStatus } from './status/write-status.ts'
import { type Survey, surveyOf } from './survey.ts'
import { isScheduled } from './vocabulary.ts'

export interface Scaffold {
  draft: Draft
  samples: Samples
  cases: TestCase[]
  decisions: Decision[]
  /** For each operation, what its script rests on or why it was left unset. Backticks mark code. */
  notes: Record<Operation, string>
  /** About the input as a whole. */
  remarks: string[]
  /** The first object, as it was given. */
  given?: string
  /** The text of the target's CRD, if one was given. */
  crd?: string
}

function writeHealth({ checks }: Survey['health'], { status, target }: Resource): Written {
  const script = healthScript(checks, isScheduled(target.kind))
  const paths = new Set(checks.map(({ field }) => describePath(field.path)))
  if (script) return { script, note: `Goes by ${listedAsCode([...paths], 6)}.` }
  const cause =
    status.values.length > 0 || status.schema
      ? 'The status has no ready condition, phase or ready count'
      : 'There is no status to go by (paste an object from a running cluster, or the CRD)'
  return { note: `${cause}, so Karmada counts the object as healthy.` }
}

/** Each operation with the decisions that shape it. */
function writeAll(
  resource: Resource,
  survey: Survey,
): Record<Operation, Written & { decisions?: Decision[] }> {
  const { workload, references, retained, health, merges } = survey
  const aggregation = writeAggregateStatus(merges, health, resource)
  return {
    InterpretHealth: { ...writeHealth(health, resource), decisions: health.decisions },
    InterpretReplica: { ...writeGetReplicas(workload), decisions: workload.decisions },
    InterpretComponent: writeGetComponents(workload, resource.spec),
    ReviseReplica: writeReviseReplica(workload),
    InterpretStatus: aggregation.script
      ? writeReflectStatus(resource)
      : { note: 'Nothing aggregates what it would report.' },
    AggregateStatus: {
      ...aggregation,
      decisions: resource.hasStatusSubresource ? leavesOf(merges).map(({ decision }) => decision) : [],
    },
    InterpretDependency: resource.isClusterScoped
      ? { note: 'Karmada never asks for the dependencies of a cluster-scoped object.' }
      : { ...writeGetDependencies(references.followed, workload.pods), decisions: references.decisions },
    Retain: { ...writeRetain(retained, resource), decisions: retained.decisions },
  }
}

/** Operations that only work together. Where Karmada has one, a script for another would starve or hide it. */
const partners: Operation[][] = [
  ['InterpretReplica', 'InterpretComponent', 'ReviseReplica'],
  ['InterpretStatus', 'AggregateStatus'],
]

/** The operations that are left to Karmada's own rules. */
function leftToKarmada(target: Target, choices: Choices): { left: Operation[]; decisions: Decision[] } {
  const from = (source: string): Operation[] =>
    operationNames.filter((each) => linkOf({ customizations: [] }, target, each).source === source)
  const why = 'Rulepad cannot see them, and they may well be better than these guesses'
  const decision = decide(
    choices,
    'Chain',
    `Karmada's bundled scripts for ${target.kind}`,
    ['are replaced', 'are kept'],
    'are replaced',
    why,
  )
  const kept = [...from('built-in'), ...(decision.chosen === 'are kept' ? from('bundled') : [])]
  const left = kept.flatMap((operation) => partners.find((group) => group.includes(operation)) ?? operation)
  return { left, decisions: from('bundled').length > 0 ? [decision] : [] }
}

/** `clusterqueue.kueue.x-k8s.io`: a valid name that no other kind gets. */
function nameFor({ apiVersion, kind }: Target): string {
  const labels = [kind, ...apiVersion.split('/').slice(0, -1)].join('.').toLowerCase().split('.')
  const cleaned = labels.map((label) => label.match(/[a-z0-9]+/g)?.join('-')).filter(Boolean)
  return cleaned.join('.').slice(0, 253).replace(/[.-]$/, '') || 'customization'
}

/** A complete customization for a kind, with sample inputs and test cases that pass. */
export async function scaffoldResource(request: ScaffoldRequest): Promise<Scaffold | { error: string }> {
  const choices = request.choices ?? {}
  const resource = readResource(request, choices)
  if ('error' in resource) return resource
  const { target, objects, crd, passedOver } = resource
  const survey = surveyOf(resource, choices)
  const { left, decisions } = leftToKarmada(target, choices)
  const scripts: Scripts = {}
  const notes = {} as Scaffold['notes']
  for (const [operation, written] of Object.entries(writeAll(resource, survey)) as [
    Operation,
    Written & { decisions?: Decision[] },
  ][]) {
    notes[operation] = left.includes(operation)
      ? "It is left to Karmada's own rules for this kind."
      : written.note
    if (left.includes(operation)) continue
    if (written.script) scripts[operation] = written.script
    decisions.push(...(written.decisions ?? []))
  }

  const { args, planned, wasMended } = await planCases(resource, survey, scripts)
  const cases: TestCase[] = []
  for (const { name, operation, args, healthy } of planned) {
    const script = scripts[operation]
    if (!script) continue
    const { results, error } = runScript(operation, script, args)
    if (error) {
      delete scripts[operation]
      notes[operation] = `The object has a shape that the usual script fails on: ${error.message}`
    } else if (healthy === undefined || results?.healthy === healthy) {
      cases.push(recordCase(name, operation, samplesOf(args), results))
    }
  }

  const judged = left.includes('InterpretHealth')
    ? []
    : objects.map((each) => ({ ...each, healthy: isHealthy(scripts.InterpretHealth, each.object) }))
  return {
    draft: { name: nameFor(target), target, scripts },
    samples: samplesOf(args),
    cases: cases.filter(({ operation }) => scripts[operation]),
    decisions: [...judged.map(({ label, healthy }) => markOf(label, choices, healthy)), ...decisions],
    notes,
    remarks: [
      ...when(
        passedOver > 0,
        `This is for ${target.kind}. ${passedOver} other ${passedOver > 1 ? 'documents were' : 'document was'} passed over.`,
      ),
      ...when(
        objects.length === 0,
        'The samples were built from the schema. An object from a running cluster gives better guesses.',
      ),
      ...when(
        wasMended,
        'The pasted object does not look healthy, so the observed sample is a healthy version of it.',
      ),
      ...judged
        .filter(({ marked, healthy }) => marked === !healthy)
        .map(
          ({ label, healthy }) =>
            `The script still calls ${label} ${healthy ? 'healthy' : 'unhealthy'}. Paste an object that differs from it, or change the decisions on health.`,
        ),
    ],
    given: objects[0] && toYaml(objects[0].object),
    crd,
  }
}

export type ScaffoldResult =
  | (Omit<Scaffold, 'draft' | 'crd' | 'given'> & { customization: string; error?: undefined })
  | { error: string; customization?: undefined }

/** Writes a ResourceInterpreterCustomization, as YAML, for some objects of a kind, its CRD or both. */
export async function scaffold(request: ScaffoldRequest): Promise<ScaffoldResult> {
  const result = await scaffoldResource(request ?? {})
  if ('error' in result) return result
  const { draft, crd: _crd, given: _given, ...rest } = result
  return { customization: exportDraft(draft), ...rest }
}
