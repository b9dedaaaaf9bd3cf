import { oldestRelease } from '../../cel/releases.ts'
import type { CompiledRule, CompileError } from '../../crd/acceptance/compile-rules.ts'
import type { RuleRun } from '../../crd/object/rules.ts'
import type { Sent } from '../../crd/send.ts'

export interface RuleOutcome {
  /** `refused`: the server refuses the CRD because of this rule. */
  status: 'passed' | 'failed' | 'forgiven' | 'not-run' | 'not-checked' | 'refused'
  why?: string
}

export interface RuleContext {
  /** Empty when no object reached this rule's schema, for the reason in `idle`. */
  sent: Sent[]
  idle: string
}

const notRun = (why: string): RuleOutcome => ({ status: 'not-run', why })

const stoppedBecause = {
  'invalid-object': 'The server runs no rule until the schema errors are fixed.',
  steps: 'An earlier rule used up Rulepad’s limit on work.',
  cost: 'An earlier rule used up the cost limit.',
}

function reasonFor({ compiler, message }: CompileError): string {
  if (!compiler?.tooNew) return compiler?.problems[0]?.message ?? compiler?.message ?? message
  return `It needs Kubernetes 1.${oldestRelease([compiler.tooNew]).minor}, for ${compiler.tooNew.feature}.`
}

/** On the part of an object that a request cannot write, a rule meets only what is stored, and that tests nothing. */
function untouchedBy({ place }: CompiledRule, { route, request }: Sent): string | undefined {
  const [keyword, field] = place.path.slice(route?.schema.place.path.length)
  if (
    !route?.endpoint.hasStatus ||
    keyword !== 'properties' ||
    (field === 'status') === (request === 'status')
  )
    return undefined
  return field === 'status'
    ? 'Only a status update changes the status.'
    : 'A status update leaves this as stored.'
}

/** `runs` are this rule's, one for each value it met. */
export function outcomeOf(rule: CompiledRule, runs: RuleRun[], { sent, idle }: RuleContext): RuleOutcome {
  const [refusal] = rule.errors
  if (refusal) return { status: 'refused', why: reasonFor(refusal) }
  if (rule.notChecked && rule.expressions.length === 0) return { status: 'not-checked', why: rule.notChecked }
  if (rule.expressions.length === 0) return notRun('The server compiles it once the schema errors are fixed.')
  if (!sent[0]) return notRun(idle)

  const count = (status: RuleRun['status']): number => runs.filter((run) => run.status === status).length
  const share = (status: RuleRun['status']): string | undefined =>
    runs.length > 1 ? `${count(status)} of ${runs.length} values` : undefined
  if (count('failed') > 0) return { status: 'failed', why: share('failed') }
  for (const run of runs) if (run.status === 'not-checked') return { status: 'not-checked', why: run.reason }
  const untouched = untouchedBy(rule, sent[0])
  if (untouched) return notRun(untouched)
  if (count('forgiven') > 0)
    return { status: 'forgiven', why: 'It is false, but the update leaves the value unchanged.' }
  if (count('passed') > 0) return { status: 'passed', why: share('passed') }
  if (count('no-old-value') > 0)
    return notRun(
      sent.some(({ old }) => old)
        ? 'There is no old value to compare with.'
        : 'It uses oldSelf, so it runs only on updates.',
    )
  const stopped = sent.map(({ admission }) => admission?.rulesStopped).find(Boolean)
  return notRun(stopped ? stoppedBecause[stopped] : 'The object has no value here.')
}
