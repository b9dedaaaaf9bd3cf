import { type Checked, Checker } from './checker/check.ts'
import { literalIssues } from './checker/literal-checks.ts'
import type { Type } from './checker/types.ts'
import type { Environment } from './dialects.ts'
import { type Issue, notCheckedReason, type PlacedIssue, report } from './problems.ts'
import { type Need, needs } from './releases.ts'
import type { Run } from './runtime/loops.ts'
import { resetMeter } from './runtime/meter.ts'
import { BadConstant, Planner } from './runtime/plan.ts'
import type { Declared } from './schema/schema-types.ts'
import { parse } from './syntax/parse.ts'

export interface Program {
  root: Checked
  run: Run
  /** The variables that it uses. A rule that uses `oldSelf` is a transition rule. */
  names: ReadonlySet<string>
  needs: Need[]
  /** For a rule, the schema that its cost is estimated from. */
  self?: Declared
}

export type Compilation =
  | { status: 'compiled'; program: Program }
  | {
      status: 'refused'
      /** In the words of the server or the hub. */
      message: string
      problems: PlacedIssue[]
      /** A feature that it uses and that only a later release accepts. */
      tooNew?: Need
    }
  | { status: 'not-checked'; reason: string }

/** What an expression is for decides the type it must have and the words it is refused in. */
export interface Purpose {
  compileFailure: string
  planFailure: string
  result?: { type: Type; failure: string }
}

const refusal = (message: string): Compilation => ({
  status: 'refused',
  message,
  problems: [{ message, line: 1, column: 1 }],
})

function compileOrThrow(
  source: string,
  environment: Environment,
  purpose: Purpose,
  self?: Declared,
): Compilation {
  const refuse = (issues: Issue[], tooNew?: Need): Compilation => {
    const { text, problems } = report(source, issues)
    return { status: 'refused', message: `${purpose.compileFailure}: ${text}`, problems, tooNew }
  }
  const parsed = parse(source, environment.dialect)
  if ('issues' in parsed) return refuse(parsed.issues)

  const checker = new Checker(environment)
  const root = checker.run(parsed.root)
  const issues = checker.issues.length > 0 ? checker.issues : literalIssues(root, environment.dialect)
  if (issues.length > 0)
    return refuse(issues, checker.needs.has(needs.listExtension) ? needs.listExtension : undefined)
  if (purpose.result && root.type.name !== purpose.result.type.name) return refusal(purpose.result.failure)

  const run = new Planner(environment).run(root)
  return {
    status: 'compiled',
    program: { root, run, names: checker.names, needs: [...checker.needs], self },
  }
}

export function compile(
  source: string,
  environment: Environment,
  purpose: Purpose,
  self?: Declared,
): Compilation {
  resetMeter()
  try {
    return compileOrThrow(source, environment, purpose, self)
  } catch (error) {
    if (error instanceof BadConstant) return refusal(`${purpose.planFailure}: ${error.message}`)
    return { status: 'not-checked', reason: notCheckedReason(error) }
  }
}
