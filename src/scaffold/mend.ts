import { examine } from '../inspect/examine.ts'
import type { GivenCall, ScriptFinding } from '../karmada/context.ts'
import type { Scripts, TestCase } from '../karmada/model.ts'
import type { Operation } from '../karmada/operations.ts'
import { runScript } from '../karmada/run.ts'
import { verdictOf } from '../text/verdict.ts'
import { type Plan, planCases } from './cases/plan.ts'
import { recordCases } from './cases/record.ts'
import { type Choices, type Decision, IGNORE } from './decisions.ts'
import { type Drafted, teamOf, writeAll } from './draft.ts'
import type { Kind } from './kind.ts'

/** Each round is a whole review. */
const MAX_ROUNDS = 4

type Fault = Pick<ScriptFinding, 'operation' | 'message' | 'range'>

interface Reviewed {
  faults: Fault[]
  gaps?: string[]
}

export interface Mended {
  drafted: Drafted
  /** The sample inputs. */
  args: Plan['args']
  cases: TestCase[]
  /** What the review changed, or still finds. */
  remarks: string[]
}

export const scriptsOf = (drafted: Drafted): Scripts =>
  Object.fromEntries(
    Object.entries(drafted).flatMap(([operation, { script }]) => (script ? [[operation, script]] : [])),
  )

const failuresOn = ({ planned }: Plan, scripts: Scripts): Fault[] =>
  planned.flatMap(({ operation, args }) => {
    const error = scripts[operation] && runScript(operation, scripts[operation], args).error
    return error ? { operation, message: `It fails on the object: ${error.message}` } : []
  })

/** The errors and warnings that `check` would give, with the cases, the user's objects and the CRD. */
async function review(scripts: Scripts, calls: GivenCall[], { target, crd, live }: Kind): Promise<Reviewed> {
  const draft = { name: '', target, scripts }
  const { findings, notChecked } = await examine({ draft, installed: [], calls, objects: live, crd })
  const unfinished = notChecked.filter((gap) => !verdictOf({ findings: [], notChecked: [gap] }).isFinished)
  return {
    faults: findings.filter(({ severity }) => severity !== 'info'),
    gaps: unfinished.map(
      ({ operation = 'the draft', message }) => `The review of ${operation} did not finish. ${message}`,
    ),
  }
}

/** The decision without which the blamed line is not written. */
function decisionBehind(
  { operation, range }: Fault,
  drafted: Drafted,
  kind: Kind,
  choices: Choices,
): Decision | undefined {
  // Health is one answer, which fewer checks would only make laxer.
  if (operation === 'InterpretHealth') return undefined
  const { script = '', decisions = [] } = drafted[operation]
  const line = script.split('\n')[(range?.start.line ?? 0) - 1] ?? ''
  return decisions
    .filter(
      ({ id, options, chosen }) =>
        options.includes(IGNORE) && chosen !== IGNORE && line.includes(id.split(/[.:]/).at(-1) ?? id),
    )
    .find(({ id }) => !writeAll(kind, { ...choices, [id]: IGNORE })[operation].script?.includes(line))
}

/** Whether the user has had a say in what would be left out. */
function isUsers(
  operation: Operation,
  part: Decision | undefined,
  drafted: Drafted,
  { examples }: Kind,
  chosen: Choices,
): boolean {
  const decisions = part ? [part] : teamOf(operation).flatMap((each) => drafted[each].decisions ?? [])
  const isMarked = operation === 'InterpretHealth' && examples.some(({ marked }) => marked !== undefined)
  return isMarked || decisions.some(({ id, chosen: option }) => chosen[id] === option)
}

/**
 * A draft in which the review finds nothing. A part that it blames is left out, or failing that the whole script.
 * What the user has chosen stays, with the finding as a remark.
 */
export async function mendedDraft(kind: Kind, chosen: Choices): Promise<Mended> {
  const choices = { ...chosen }
  const withheld = new Map<Operation, string>()
  const changes: { operation: Operation; remark: string }[] = []
  for (let round = 1; ; round++) {
    const drafted = writeAll(kind, choices)
    for (const [operation, note] of withheld)
      drafted[operation] = { note, decisions: drafted[operation].decisions }
    const scripts = scriptsOf(drafted)
    const plan = await planCases(kind, scripts, choices)
    const remaining: string[] = []
    const cases = recordCases(plan.planned, scripts, kind.root)
    const failures = failuresOn(plan, scripts)
    const { faults, gaps = [] }: Reviewed =
      failures.length > 0 ? { faults: failures } : await review(scripts, cases, kind)
    for (const fault of faults) {
      const { operation, message } = fault
      const part = round < MAX_ROUNDS - 1 ? decisionBehind(fault, drafted, kind, choices) : undefined
      if (round === MAX_ROUNDS || isUsers(operation, part, drafted, kind, chosen)) {
        remaining.push(`The review finds a fault in ${operation}. ${message}`)
      } else if (part) {
        choices[part.id] = IGNORE
        changes.push({
          operation,
          remark: `${part.subject} was left out of ${operation} after the review. ${message}`,
        })
      } else if (!withheld.has(operation)) {
        const remark = `${operation} was left out after the review. ${message}`
        for (const each of teamOf(operation).filter((member) => scripts[member])) withheld.set(each, remark)
      }
    }
    if (remaining.length < faults.length) continue
    const ofKept = changes.filter(({ operation }) => !withheld.has(operation)).map(({ remark }) => remark)
    return {
      drafted,
      args: plan.args,
      cases: cases.map(({ testCase }) => testCase),
      remarks: [...new Set([...remaining, ...withheld.values(), ...ofKept, ...gaps])],
    }
  }
}
