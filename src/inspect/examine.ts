// The one pipeline: every lint and law sees each script, then repeats are joined, silenced findings are left out,
// and fixes are proved.
import { LRUCache } from 'lru-cache'
import type { StoredFleet } from '../fleet/stored.ts'
import type { Context, Examination } from '../karmada/context.ts'
import { type Operation, operationNames, operations } from '../karmada/operations.ts'
import type { Usage } from '../resource/usage.ts'
import { groupBy } from '../text/collections.ts'
import type { Unchecked } from '../text/diagnostic.ts'
import { assumedFields, describeAssumed } from './assumed-fields.ts'
import { byPosition, type Finding, type Reported, toFinding, withoutRepeats } from './finding.ts'
import { gapsInChain, gapsInSearch } from './gaps.ts'
import { laws } from './laws/index.ts'
import { lints } from './lints/index.ts'
import { ReviewedScript } from './reviewed-script.ts'
import type { Law, Violation } from './rule.ts'
import { isExhaustion } from './search/budget.ts'
import { loadSubject, type Subject } from './search/subject.ts'
import { silencesIn } from './silence.ts'

/** Of several that see one cause, the first is reported. */
export const rules: readonly Law[] = [...lints, ...laws]

interface ScriptReport extends Examination<Finding> {
  /** The fields without which the script fails, and of which nothing says whether they are always set. */
  assumed: string[]
}

type Look = (rule: Law) => Iterable<Violation> | Promise<Iterable<Violation>> | undefined

/** A fault of Rulepad's own must cost no other rule or script its findings. */
function faultOf(what: string, error: unknown): Unchecked {
  const reason = error instanceof Error ? error.message : String(error)
  return {
    id: 'review-failed',
    message: `Rulepad failed while it looked for ${what} (${reason}). Please report this.`,
  }
}

async function collect(operation: Operation, notChecked: Unchecked[], look: Look): Promise<Reported[]> {
  const reported: Reported[] = []
  for (const rule of rules.filter((each) => each.operations?.includes(operation) ?? true)) {
    try {
      for (const violation of (await look(rule)) ?? []) reported.push({ ...violation, rule })
    } catch (error) {
      if (!isExhaustion(error)) notChecked.push(faultOf(rule.id, error))
    }
  }
  return reported
}

/** The other scripts that the laws of an operation run. */
const partners: Partial<Record<Operation, Operation[]>> = {
  AggregateStatus: ['InterpretStatus', 'InterpretHealth'],
  Retain: ['InterpretReplica', 'InterpretComponent', 'ReviseReplica'],
  ReviseReplica: ['InterpretReplica'],
}

const plainUsage = ({ children, uses, constants, patterns, peers, goType }: Usage): unknown => [
  [...children].map(([step, child]) => [step, plainUsage(child)]),
  [[...uses], [...constants], [...patterns], [...peers], goType],
]

/** All that decides what the search and the laws find in one script. Most edits of another script leave it as it is. */
function keyOf({ context, kind, sources, reflection }: Subject, operation: Operation): unknown {
  const { draft, calls, objects, crd, release } = context
  const { desired, observed } = sources[operation]?.flow.inputs ?? {}
  const parts = [...kind.root.usage.children].filter(
    ([part]) =>
      operations[operation].changesObject || desired?.children.has(part) || observed?.children.has(part),
  )
  return [
    [operation, ...(partners[operation] ?? [])].map((each) => [each, sources[each]?.text]),
    parts.map(([part, usage]) => [part, plainUsage(usage)]),
    [draft.target, reflection, !!sources.InterpretStatus, objects, crd, release, context.withoutFixes],
    calls.map((call) => [call.operation, call.samples, call.expected]),
  ]
}

/** A keystroke changes one script, and the others need no second search. */
const reports = new LRUCache<string, ScriptReport>({
  max: 24,
  maxSize: 2 ** 25,
  sizeCalculation: (_, key) => key.length,
})

async function examineScript(
  subject: Subject,
  operation: Operation,
  fleet?: StoredFleet,
): Promise<ScriptReport> {
  const text = subject.context.draft.scripts[operation] ?? ''
  const isSilenced = silencesIn(text)
  const isAudible = ({ rule, range }: Reported): boolean => !isSilenced(rule.id, range.start.line)
  const findingsOf = (reported: Reported[]): Finding[] =>
    withoutRepeats(reported)
      .filter(isAudible)
      .map((each) => toFinding(each, subject, operation))
      .sort(byPosition)

  const notChecked: Unchecked[] = []
  const damage = await collect(operation, notChecked, (rule) => rule.scan?.(text, operation, subject))
  const source = subject.sources[operation]
  // If the text is not what its author meant, anything else found in it would be an echo of that.
  if (!source || damage.some(isAudible)) {
    notChecked.push({ id: 'not-probed', message: 'It was not run, since its text must be mended first.' })
    return { findings: findingsOf(damage), notChecked, assumed: [] }
  }

  const script = new ReviewedScript(subject, source, fleet)
  const read = await collect(operation, notChecked, (rule) => rule.find?.(source, subject))
  const inChain = await collect(operation, notChecked, (rule) =>
    rule.runsAllScripts ? rule.check?.(script) : [],
  )
  const seen = [...read, ...inChain].map(({ rule, fixes, shownBy, ...rest }) => [
    rule.id,
    rest,
    shownBy?.args,
  ])
  const key = JSON.stringify([keyOf(subject, operation), seen, notChecked, script.notChecked])
  const known = reports.get(key)
  if (known) return known

  const { exploration } = script
  const run = await collect(operation, notChecked, (rule) =>
    rule.runsAllScripts ? [] : rule.check?.(script),
  )
  const assumed = script.budget.attempt(() => assumedFields(script)) ?? []
  const report = {
    findings: findingsOf([...read, ...run, ...inChain]),
    notChecked: [...notChecked, ...script.notChecked, ...gapsInSearch(exploration, script.budget)],
    assumed,
  }
  reports.set(key, report)
  return report
}

/** What the lints and laws find in the draft's scripts, or in one of them. */
export async function examine(
  context: Context,
  { only, fleet }: { only?: Operation; fleet?: StoredFleet } = {},
): Promise<Examination<Finding>> {
  const all: Examination<Finding> = { findings: [], notChecked: [] }
  const assumed: string[] = []
  const assuming: Operation[] = []
  for (const operation of (only ? [only] : operationNames).filter((name) => context.draft.scripts[name])) {
    try {
      const report = await examineScript(await loadSubject(context), operation, fleet)
      all.findings.push(...report.findings)
      all.notChecked.push(...report.notChecked.map((gap) => ({ ...gap, operation })))
      assumed.push(...report.assumed)
      if (report.assumed.length > 0) assuming.push(operation)
    } catch (error) {
      all.notChecked.push({ ...faultOf('faults in this script', error), operation })
    }
  }
  // The fleet's stories are played once for all scripts, and so is what stops them told once.
  const gaps = groupBy(all.notChecked, (gap) => (gap.id === 'fleet-not-run' ? gap.message : gap))
  return {
    findings: all.findings,
    notChecked: [
      ...gaps.map(([gap]) => (gap.id === 'fleet-not-run' ? { id: gap.id, message: gap.message } : gap)),
      ...describeAssumed(assumed).map((gap) => ({ ...gap, sharedBy: assuming })),
      ...gapsInChain(context),
    ],
  }
}
