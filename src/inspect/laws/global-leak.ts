// Finds a global that carries a value from one call into the next, and any assignment to a built-in name.
// Karmada pools its Lua VMs, shares them between all kinds and never resets them.
//
//   if status.phase == "Serving" then serving = true end
//   return serving == true
import { createKarmadaVm } from '../../karmada/run.ts'
import type { Run } from '../../karmada/types.ts'
import { libraryNames } from '../../lua/names.ts'
import type { Identifier, Node } from '../../lua/syntax/nodes.ts'
import type { Reference } from '../../lua/syntax/scopes.ts'
import { rangeOf } from '../../lua/syntax/tree.ts'
import { groupBy } from '../../text/collections.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Runner } from '../fixes/prove.ts'
import type { ReviewedScript } from '../reviewed-script.ts'
import type { Law, Violation } from '../rule.ts'
import { describeChange, sameOutcome } from '../search/difference.ts'
import type { Input, Trial } from '../search/input.ts'
import { insert, prepend, replace } from '../source/edits.ts'
import { contains, isAccess, keyOf, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

const BUILT_IN = [...libraryNames._G.working, ...libraryNames._G.refused]
const MAX_FIRST_CALLS = 4
const MAX_SECOND_CALLS = 16
/** A global with more is left to the runs, since each read is compared with each write. */
const MAX_USES = 200

export const globalLeak: Law = {
  id: 'global-leak',
  title: 'Global outlives the call',
  lesson: 'Karmada pools its Lua VMs and never resets them, so globals pass between objects and scripts.',

  *find(source) {
    for (const name of BUILT_IN) {
      const [target] = source.globalWrites(name)
      const value = target && source.assignedTo(target)
      // `math = require("math")` puts back what was there.
      if (!target || (value && source.libraryOf(value) === name)) continue
      yield {
        range: source.rangeFor(target),
        message: `This replaces the built-in \`${name}\` for every script that later runs in the same VM.`,
        cause: `leak ${name}`,
        fixes: () => (target.type === 'Identifier' ? declareInPlace(source, target) : []),
      }
    }
    for (const access of source.nodes.filter(isAccess).filter((node) => source.isTarget(node))) {
      const [library, names] =
        Object.entries(libraryNames).find(([name]) => name === source.libraryOf(access.base)) ?? []
      if (library === '_G' || !names?.working.includes(String(keyOf(access)))) continue
      yield {
        range: source.rangeFor(access),
        message: `This replaces the built-in \`${library}.${keyOf(access)}\` for every script that later runs in the same VM.`,
      }
    }
  },

  *check(script) {
    const { source, exploration } = script
    if (carriedGlobals(source).length === 0 && !hiddenState(source)) return
    // Inputs that take one course leave, and meet, the same globals.
    const unlike = (trials: Trial[]): Trial[] =>
      groupBy(trials, ({ run }) => `${run.trace?.reached} ${run.error?.line}`).map(([first]) => first)
    for (const first of unlike(script.passing).slice(0, MAX_FIRST_CALLS)) {
      const seconds = [first, ...unlike(exploration.trials).slice(0, MAX_SECOND_CALLS)]
      const second = seconds.find((each) => !sameOutcome(each.run, runAfter(script, script.run, first, each)))
      if (second) return yield* leaksBetween(script, first, second)
    }
  },
}

/** A run in the VM that another input has just been through. */
function runAfter({ subject }: ReviewedScript, run: Runner, first: Input, second: Input): Run {
  const vm = createKarmadaVm(subject.release)
  run(first.args, { vm })
  return run(second.args, { vm })
}

function* leaksBetween(script: ReviewedScript, first: Trial, second: Trial): Generator<Violation> {
  const { source, budget } = script
  const leaks = (run: Runner, input: Input): boolean =>
    !sameOutcome(run(input.args), runAfter(script, run, first, input))
  const globals = carriedGlobals(source)
  // A global is to blame if the leak stays when all the others are cleared.
  const blamed = globals.filter((name) => {
    const clearing = globals.map((other) => (other === name ? '' : `${other.name} = nil; `)).join('')
    return leaks(
      (args, options) => budget.run(source.operation, clearing + source.text, args, options),
      second,
    )
  })
  const change = describeChange(second.run, runAfter(script, script.run, first, second))
  const when = first === second ? 'the same input comes again' : `one input is followed by ${second.name}`
  for (const node of blamed.length > 0 ? blamed : [globals[0] ?? hiddenState(source)]) {
    const name = node && source.textOf(node)
    yield {
      range: source.rangeFor(node),
      message: `\`${name}\` keeps its value from one call to the next, so when ${when}, ${change}.`,
      cause: `leak ${name}`,
      shownBy: first === second ? { ...second, origin: 'generated', name: 'the same input twice' } : second,
      fixes: () => (node?.type === 'Identifier' ? declarations(source, node) : []),
      isBroken: leaks,
    }
  }
}

/** The first assignment of each global that may be read before the call has given it a value. */
function carriedGlobals(source: Source): Identifier[] {
  const resets = ({ node, write }: Reference, read: Node): boolean => {
    const statement = source.statementOf(node)
    const block = source.parentOf(statement) ?? source.chunk
    if (!write || (contains(statement, read) && statement.type !== 'FunctionDeclaration')) return false
    return block === source.chunk || (contains(block, read) && startOf(statement) < startOf(read))
  }
  return source.scopes.globals.flatMap(({ node }) => {
    const uses = source.usesOf(node)
    if (uses.find((use) => use.write)?.node !== node) return []
    const isCarried = ({ node: read, write }: Reference): boolean =>
      !write && !uses.some((use) => resets(use, read))
    return uses.length > MAX_USES || uses.some(isCarried) ? node : []
  })
}

/** A write into `_G`, a library or a module, all of which outlive the call as globals do. */
function hiddenState(source: Source): Node | undefined {
  const isShared = (node: Node): boolean =>
    isAccess(node) && (source.libraryOf(node.base) !== undefined || isShared(node.base))
  return source.nodes.find((node) => source.isTarget(node) && isShared(node))
}

/** Puts `local` before the first assignment, if every use is then in its scope. */
function declareInPlace(source: Source, target: Identifier): Fix[] {
  const statement = source.statementOf(target)
  const block = source.parentOf(statement) ?? source.chunk
  const isSingle =
    statement.type === 'FunctionDeclaration' ||
    (statement.type === 'AssignmentStatement' && statement.variables.length === 1)
  const inScope = source
    .usesOf(target)
    .every(({ node }) => contains(block, node) && startOf(node) >= startOf(statement))
  if (!isSingle || !inScope) return []
  return [{ title: `Declare ${target.name} local`, edits: [insert(rangeOf(statement).start, 'local ')] }]
}

function* declarations(source: Source, target: Identifier): Generator<Fix> {
  const { name } = target
  const title = `Declare ${name} local`
  const statement = source.statementOf(target)
  const value = source.assignedTo(target)
  const owner = source.functionOf(target)
  const uses = source.usesOf(target)
  const home =
    owner === source.entry && uses.every(({ node }) => owner && contains(owner, node)) ? owner : undefined

  const isOutermost = source.parentOf(statement) === (home ?? source.chunk)
  const startsFromItself =
    value?.type === 'LogicalExpression' && value.operator === 'or' && source.textOf(value.left) === name
  if (isOutermost && startsFromItself && uses[0]?.node === target) {
    yield { title, edits: [replace(statement, `local ${name} = ${source.textOf(value.right)}`)] }
  }
  // The script is loaded anew for each call, so even a top-level local starts afresh.
  if (value?.type === 'BooleanLiteral' && value.value)
    yield { title, edits: [prepend(source, home, [`local ${name} = false`])] }
  yield { title, edits: [prepend(source, home, [`local ${name}`])] }
}
