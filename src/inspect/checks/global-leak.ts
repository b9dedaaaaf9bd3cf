import { createKarmadaVm } from '../../karmada/run.ts'
import type { Run } from '../../karmada/types.ts'
import { libraryNames } from '../../lua/names.ts'
import type { Identifier, Node } from '../../lua/syntax/nodes.ts'
import type { Reference } from '../../lua/syntax/scopes.ts'
import { rangeOf } from '../../lua/syntax/tree.ts'
import type { Fix } from '../../text/diagnostic.ts'
import type { Check, Sighting } from '../check.ts'
import { placeVariations } from '../generate/variations.ts'
import { describeChange, sameOutcome } from '../probing/difference.ts'
import type { Lab, ProbeRun, Runner } from '../probing/lab.ts'
import { insert, prepend, replace } from '../source/edits.ts'
import { contains, isAccess, keyOf, startOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'

const BUILT_IN = [...libraryNames._G.working, ...libraryNames._G.refused]

const MAX_FOLLOWERS = 16
/** A global with more is left to the probe, since each read is compared with each write. */
const MAX_USES = 200

export const globalLeak: Check = {
  *lint(source) {
    for (const name of BUILT_IN) {
      const [target] = source.globalWrites(name)
      const value = target && source.assignedTo(target)
      // `math = require("math")` puts back what was there.
      if (!target || (value && source.libraryOf(value) === name)) continue
      yield {
        range: source.rangeFor(target),
        message: `This replaces the built-in \`${name}\` for every script that later runs in the same VM.`,
        cause: `leak ${name}`,
        fix: () => (target.type === 'Identifier' ? declareInPlace(source, target) : undefined),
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

  *probe(lab) {
    const { source } = lab
    const globals = carriedGlobals(source)
    const hidden = hiddenState(source)
    if (globals.length === 0 && !hidden) return
    for (const trial of followers(lab)) {
      const second = afterGiven(lab, lab.run, trial)
      if (sameOutcome(trial.run, second)) continue
      const leaks = (run: Runner): boolean => !sameOutcome(trial.run, afterGiven(lab, run, trial))
      // A global is to blame if the leak stays when all the others are cleared.
      const blamed = globals.filter((name) => {
        const clearing = globals.filter((other) => other !== name).map((other) => `${other.name} = nil; `)
        return clearing.length === 0 || leaks(lab.runnerFor(clearing.join('') + source.text))
      })
      const change = describeChange(trial.run, second)
      for (const node of blamed.length > 0 ? blamed : [globals[0] ?? hidden])
        yield leakOf(lab, trial, node, change)
      return
    }
  },
}

/** The inputs to try after the starting one: itself, those of other probes, and some changes of its own. */
function* followers(lab: Lab): Generator<ProbeRun> {
  const { given, kind, operation, notebook } = lab
  yield given
  // Inputs that end alike mostly leave, and meet, the same globals.
  const isNew = ({ run }: ProbeRun): boolean =>
    lab.isFirst('leak', given.run.results, run.results, run.error?.line, run.returnLine)
  yield* notebook.trials.filter(isNew).slice(-MAX_FOLLOWERS)
  if (notebook.isAlone || !lab.isGuess || !lab.isFirst('leak', given.run.returnLine)) return
  let count = 0
  for (const { name, args } of placeVariations(kind, operation, given.args, given.run.reads)) {
    if (++count > MAX_FOLLOWERS) return
    const trial = lab.probe(name, args)
    if (isNew(trial)) yield trial
  }
}

/** A run in the VM that the starting input has just been through. */
function afterGiven({ given, kind }: Lab, run: Runner, { args }: ProbeRun): Run {
  const vm = createKarmadaVm(kind.context.release)
  run(given.args, { vm })
  return run(args, { vm })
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

function leakOf(lab: Lab, trial: ProbeRun, node: Node | undefined, change: string): Sighting {
  const { source, given } = lab
  const name = node && source.textOf(node)
  const when = trial === given ? 'the same input comes again' : `one input is followed by ${trial.name}`
  return {
    range: source.rangeFor(node),
    message: `\`${name}\` keeps its value from one call to the next, so when ${when}, ${change}.`,
    cause: `leak ${name}`,
    trial: trial === given ? { ...given, name: 'the same input twice' } : trial,
    fix: () =>
      node?.type === 'Identifier'
        ? lab.firstSafeCure(declarations(source, node), (run) => sameOutcome(trial.run, run(trial.args)))
        : undefined,
  }
}

/** Puts `local` before the first assignment, if every use is then in its scope. */
function declareInPlace(source: Source, target: Identifier): Fix | undefined {
  const statement = source.statementOf(target)
  const block = source.parentOf(statement) ?? source.chunk
  const isSingle =
    statement.type === 'FunctionDeclaration' ||
    (statement.type === 'AssignmentStatement' && statement.variables.length === 1)
  const inScope = source
    .usesOf(target)
    .every(({ node }) => contains(block, node) && startOf(node) >= startOf(statement))
  if (!isSingle || !inScope) return undefined
  return { title: `Declare ${target.name} local`, edits: [insert(rangeOf(statement).start, 'local ')] }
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
