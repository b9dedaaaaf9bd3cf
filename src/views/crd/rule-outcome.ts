import { oldestRelease } from '../../cel/releases.ts'
import type { CompiledRule, CompileError } from '../../crd/acceptance/compile-rules.ts'
import type { RuleRun } from '../../crd/object/rules.ts'
import type { Sent } from '../../crd/submit.ts'

export interface RuleOutcome {
  /** `refused`: the server refuses the CRD because of this rule. */
  status: 'passed' | 'failed' | 'skipped' | 'not-checked' | 'refused'
  why?: string
}

export interface RuleContext {
  /** Empty when no object reached this rule's schema, for the reason in `idle`. */
  sent: Sent[]
  idle: string
}

const skipped = (why: string): RuleOutcome => ({ status: 'skipped', why })

const stoppedBecause = {
  'invalid-object': 'The server runs no rule until the schema errors are fixed.',
  steps: 'An earlier rule used up Rulepad’s limit on work.',
  cost: 'An earlier rule used up the cost limit.',
}

function reasonFor({ compiler, message }: CompileError): string {
  if (!compiler?.tooNew) return compiler?.problems[0]?.message ?? compiler?.message ?? message
  return `It needs Kubernetes 1.${oldestRelease([compiler.tooNew]).minor}, for ${compiler.tooNew.feature}.`
}

/** `runs` are this rule's, one for each value it met. */
export function outcomeOf(rule: CompiledRule, runs: RuleRun[], { sent, idle }: RuleContext): RuleOutcome {
  const [refusal] = rule.errors
  if (refusal) return { status: 'refused', why: reasonFor(refusal) }
  if (rule.notChecked) return { status: 'not-checked', why: rule.notChecked }
  if (rule.expressions.length === 0)
    return skipped('The server compiles it once the schema errors are fixed.')
  if (sent.length === 0) return skipped(idle)

  const count = (status: RuleRun['status']): number => runs.filter((run) => run.status === status).length
  const share = (status: RuleRun['status']): string | undefined =>
    runs.length > 1 ? `${count(status)} of ${runs.length} values` : undefined
  if (count('failed') > 0) return { status: 'failed', why: share('failed') }
  for (const run of runs) if (run.status === 'not-checked') return { status: 'not-checked', why: run.reason }
  if (count('forgiven') > 0) return skipped('It is false, but the update leaves the value unchanged.')
  if (count('passed') > 0) return { status: 'passed', why: share('passed') }
  if (count('no-old-value') > 0)
    return skipped(
      sent.some(({ old }) => old)
        ? 'There is no old value to compare with.'
        : 'It uses oldSelf, so it runs only on updates.',
    )
  const stopped = sent.map(({ admission }) => admission?.rulesStopped).find(Boolean)
  return skipped(stopped ? stoppedBecause[stopped] : 'The object has no value here.')
}
