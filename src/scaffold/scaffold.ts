import { samplesOf } from '../fleet/step-samples.ts'
import { recordCase } from '../karmada/cases/record.ts'
import { exportDraft } from '../karmada/customization/export.ts'
import type { Draft, Samples, Scripts, Target, TestCase } from '../karmada/model.ts'
import { type Operation, operationNames } from '../karmada/operations.ts'
import { runScript } from '../karmada/run.ts'
import { type Written, when } from './lua-text.ts'
import { type Resource, readResource, type ScaffoldRequest } from './resource.ts'
import { type Survey, surveyOf } from './survey.ts'
import { trialsFor } from './trials.ts'
import { writeGetDependencies } from './write-dependencies.ts'
import { writeInterpretHealth } from './write-health.ts'
import { writeGetComponents, writeGetReplicas, writeReviseReplica } from './write-replicas.ts'
import { writeRetain } from './write-retain.ts'
import { writeAggregateStatus, writeReflectStatus } from './write-status.ts'

export interface Scaffold {
  draft: Draft
  samples: Samples
  cases: TestCase[]
  /** For each operation, what its script rests on or why it was left unset. Backticks mark code. */
  notes: Record<Operation, string>
  /** About the input as a whole. */
  remarks: string[]
  /** The text of the target's CRD, if one was given. */
  crd?: string
}

const writeAll = (
  resource: Resource,
  { workload, references, memberFields, health, status }: Survey,
): Record<Operation, Written> => ({
  Retain: writeRetain(memberFields),
  InterpretReplica: writeGetReplicas(workload),
  InterpretComponent: writeGetComponents(workload, resource.spec),
  ReviseReplica: writeReviseReplica(workload),
  InterpretStatus: writeReflectStatus(status),
  AggregateStatus: writeAggregateStatus(status),
  InterpretHealth: writeInterpretHealth(health, status, resource),
  InterpretDependency: writeGetDependencies(references, workload.pods, resource.namespaced),
})

/** `clusterqueue.kueue.x-k8s.io`: a valid name that no other kind gets. */
function nameFor({ apiVersion, kind }: Target): string {
  const labels = [kind, ...apiVersion.split('/').slice(0, -1)].join('.').toLowerCase().split('.')
  const cleaned = labels.map((label) => label.match(/[a-z0-9]+/g)?.join('-')).filter(Boolean)
  return cleaned.join('.').slice(0, 253).replace(/[.-]$/, '') || 'customization'
}

/** A complete customization for a kind, with sample inputs and test cases that pass. */
export function scaffoldResource(request: ScaffoldRequest): Scaffold | { error: string } {
  const resource = readResource(request)
  if ('error' in resource) return resource
  const survey = surveyOf(resource)
  const written = writeAll(resource, survey)
  const scripts: Scripts = {}
  const notes = {} as Scaffold['notes']
  for (const operation of operationNames) {
    const { script, note } = written[operation]
    notes[operation] = note
    if (script) scripts[operation] = script
  }

  const { args, trials, wasMended } = trialsFor(resource, survey, scripts)
  const cases: TestCase[] = []
  for (const { name, operation, args, healthy } of trials) {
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

  const { target, object, crd, passedOver } = resource
  return {
    draft: { name: nameFor(target), target, scripts },
    samples: samplesOf(args),
    cases: cases.filter(({ operation }) => scripts[operation]),
    notes,
    remarks: [
      ...when(
        passedOver > 0,
        `This is for the first ${target.kind}. ${passedOver} other ${passedOver > 1 ? 'documents were' : 'document was'} passed over.`,
      ),
      ...when(
        !object,
        'The samples were built from the schema. An object from a running cluster gives better guesses.',
      ),
      ...when(
        wasMended,
        'The pasted object does not look healthy, so the observed sample is a healthy version of it.',
      ),
    ],
    crd,
  }
}

export type ScaffoldResult =
  | (Omit<Scaffold, 'draft' | 'crd'> & { customization: string; error?: undefined })
  | { error: string; customization?: undefined }

/** Writes a ResourceInterpreterCustomization, as YAML, for an object, its CRD or both. */
export async function scaffold(request: ScaffoldRequest): Promise<ScaffoldResult> {
  const result = scaffoldResource(request ?? {})
  if ('error' in result) return result
  const { draft, samples, cases, notes, remarks } = result
  return { customization: exportDraft(draft), samples, cases, notes, remarks }
}
