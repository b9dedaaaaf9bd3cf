import { LRUCache } from 'lru-cache'
import { targetSchema } from '../crd/target-schema.ts'
import type { Call, Context, Examination, ScriptFinding } from '../karmada/context.ts'
import { noSamples } from '../karmada/model.ts'
import { type Operation, operationNames } from '../karmada/operations.ts'
import { runScript } from '../karmada/run.ts'
import { byPosition, type Finding } from './finding.ts'
import { inspectScript } from './inspect-script.ts'
import { zeroFieldsOf } from './probing/zero-fields.ts'

/** Lints one script, and probes it from each of its calls. */
export function inspectOperation(
  { draft, calls, crd, release }: Context,
  operation: Operation,
): { findings: Finding[]; stoppedEarly: boolean } {
  const { source, target, scripts } = draft
  const shared = { operation, script: scripts[operation] ?? '', source, release }
  const known = { schema: targetSchema(crd, target)?.schema, keepsZero: zeroFieldsOf(calls) }
  const given = calls.filter((call) => call.operation === operation).map(({ samples }) => samples)
  const reports = (given.length > 0 ? given : [noSamples]).map((samples) =>
    inspectScript({ ...shared, ...known, samples }),
  )
  const findings = new Map<string, Finding>()
  for (const finding of reports.flatMap((report) => report.findings)) {
    const place = JSON.stringify([finding.id, finding.range])
    if (!findings.has(place) || finding.severity === 'error') findings.set(place, finding)
  }
  return {
    findings: [...findings.values()].sort(byPosition),
    stoppedEarly: reports.some((report) => report.stoppedEarly),
  }
}

/** What the API server would do to the returned objects. CEL is loaded only for this. */
async function inspectStored({ draft, crd }: Context, calls: Call[]): Promise<ScriptFinding[]> {
  if (!targetSchema(crd, draft.target)) return []
  const { checkStoredResult } = await import('./stored-result.ts')
  return calls.flatMap(({ operation, args }) => {
    const script = draft.scripts[operation] ?? ''
    const { results, returnLine } = runScript(operation, script, args)
    const found = results ? checkStoredResult({ crd, operation, args, results, script, returnLine }) : []
    return found.map((finding) => ({ ...finding, operation }))
  })
}

async function examine(context: Context, operation: Operation): Promise<Examination> {
  const calls = context.calls.filter((call) => call.operation === operation)
  const { findings, stoppedEarly } = inspectOperation(context, operation)
  // The lint already names a pruned field that the script spells out, and has a fix for it.
  const isNews = ({ id, range }: ScriptFinding): boolean =>
    id !== 'pruned-field' ||
    !findings.some((other) => other.id === 'not-in-schema' && other.range.start.line === range?.start.line)
  const notChecked: Examination['notChecked'] = []
  if (calls.length === 0) {
    notChecked.push({ id: 'not-probed', operation, message: 'It was linted but not run: it has no input.' })
  } else if (stoppedEarly) {
    const message = 'Some probes were skipped: the inputs are large or the script is slow.'
    notChecked.push({ id: 'probes-skipped', operation, message })
  }
  const stored = (await inspectStored(context, calls)).filter(isNews)
  return { findings: [...findings.map((finding) => ({ ...finding, operation })), ...stored], notChecked }
}

/** A keystroke changes one script, and the others need no second look. */
const examined = new LRUCache<string, Examination>({
  maxSize: 2 ** 24,
  max: 32,
  sizeCalculation: (_, key) => key.length,
})

/** The lints and probes of every script that is set. */
export async function inspectCustomization(context: Context): Promise<Examination> {
  const { draft, calls, crd, release } = context
  const around = JSON.stringify([
    draft.target,
    draft.source,
    calls.map(({ samples }) => samples),
    crd,
    release,
  ])
  const all: Examination = { findings: [], notChecked: [] }
  for (const operation of operationNames.filter((name) => draft.scripts[name])) {
    const key = `${operation} ${draft.scripts[operation]} ${around}`
    const examination = examined.get(key) ?? (await examine(context, operation))
    examined.set(key, examination)
    all.findings.push(...examination.findings)
    all.notChecked.push(...examination.notChecked)
  }
  return all
}
