// Finds a global, library function or module that Karmada's Lua lacks or refuses. It reads as nil or raises an
// error, and since admission runs nothing, only when an object reaches that line.
//
//   return table.unpack(counts)   -- Karmada has only `unpack`

import { dialectOf } from '../../karmada/dialect.ts'
import { kubeFunctions } from '../../karmada/guides/kube.ts'
import { libraryNames } from '../../lua/names.ts'
import type { Reference } from '../../lua/syntax/scopes.ts'
import { argumentsOf } from '../../lua/syntax/tree.ts'
import { nearest } from '../../text/nearest.ts'
import { causeOf } from '../fixes/culprit.ts'
import type { Lint, Violation } from '../rule.ts'
import { prepend, REQUIRE_KUBE, renameKey, replace } from '../source/edits.ts'
import { type Access, isAccess, keyOf, literalOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { writesIn } from '../source/writes.ts'
import { didYouMean } from '../wording.ts'
import { callsOf } from './library-calls.ts'
import { guessing } from './offers.ts'

const libraries = new Map([
  ...Object.entries(libraryNames).filter(([name]) => name !== '_G'),
  ['kube', { working: Object.keys(kubeFunctions), refused: [] as string[] }],
])

/** Names from later versions of Lua that have a drop-in equivalent. */
const equivalents = new Map([
  ['table.unpack', 'unpack'],
  ['math.maxinteger', 'math.huge'],
  ['math.tointeger', 'math.floor'],
])

const advice = new Map([
  ['gsub', 'use `sub`, `match` or `gmatch`'],
  ['rep', 'concatenate in a loop'],
  ['rawget', 'index the table'],
  ['rawset', 'assign to the table'],
  ['rawequal', 'use `==`'],
  ['rawlen', 'use `#`'],
])

const sentence = (text: string, name: string, meant?: string): string =>
  !meant && advice.has(name) ? `${text}; ${advice.get(name)}.` : text + didYouMean(meant)

/** Each takes a search for the name that was meant, and nobody reads a longer list. */
const MAX_NAMES = 50

export const undefinedName: Lint = {
  id: 'undefined-name',
  title: 'Undefined name',
  lesson:
    'It is nil, or what another script left in the VM. Admission runs nothing, so this shows only when an object reaches this line.',
  find: (source, { context }) => undefinedNames(source, context.release),
}

export function* undefinedNames(source: Source, release: string | undefined): Generator<Violation> {
  let count = 0
  for (const violation of allUndefinedNames(source, dialectOf(release).unrefused ?? [])) {
    yield violation
    if (++count === MAX_NAMES) return
  }
}

/** `unrefused` are the functions that the release still runs, and later ones refuse. */
function* allUndefinedNames(source: Source, unrefused: readonly string[]): Generator<Violation> {
  const written = writesIn(source).map(({ node }) => node)
  const ownFields = new Set(written.map(keyOf))
  const added = new Set(
    written.filter(isAccess).map((node) => `${source.libraryOf(node.base)}.${keyOf(node)}`),
  )
  for (const name of libraryNames.string.refused) if (unrefused.includes(name)) added.add(`string.${name}`)
  for (const use of source.scopes.globals) {
    const isRun = unrefused.includes(use.node.name) && libraryNames._G.refused.includes(use.node.name)
    if (source.usesOf(use.node)[0] === use && !isRun) yield* checkGlobal(source, use)
  }
  for (const access of source.nodes.filter(isAccess)) {
    if (!ownFields.has(keyOf(access)) || source.libraryOf(access.base))
      yield* checkMember(source, access, added)
  }
  yield* checkModules(source)
}

function* checkGlobal(source: Source, { node, write, visible }: Reference): Generator<Violation> {
  const { name } = node
  if (write || libraryNames._G.working.includes(name) || source.globalWrites(name).length > 0) return
  const problem = { range: source.rangeFor(node), cause: causeOf(source, node) }
  if (libraryNames._G.refused.includes(name)) {
    yield { ...problem, message: sentence(`Karmada raises an error when \`${name}\` is called`, name) }
  } else if (name === 'kube') {
    yield {
      ...problem,
      message: '`kube` is nil until the script requires it.',
      ...guessing({ title: `Add ${REQUIRE_KUBE}`, edits: [prepend(source, undefined, [REQUIRE_KUBE])] }),
    }
  } else {
    const assigned = source.scopes.globals.filter((use) => use.write).map((use) => use.node.name)
    const inScope = [...visible(), ...assigned, ...libraryNames._G.working, 'true', 'false', 'nil']
    const meant = name === 'null' ? 'nil' : nearest(name, inScope)
    const isLocal = meant !== undefined && visible().includes(meant)
    const uses = source.usesOf(node).filter((use) => !isLocal || use.visible().includes(meant))
    yield {
      ...problem,
      message: sentence(`Nothing defines \`${name}\` here`, name, meant),
      ...(meant &&
        guessing({ title: `Change to ${meant}`, edits: uses.map((use) => replace(use.node, meant)) })),
    }
  }
}

function* checkMember(source: Source, access: Access, added: Set<string>): Generator<Violation> {
  const key = keyOf(access)
  const named = source.libraryOf(access.base)
  // With no metatables in the sandbox, a method that the script does not define can only be a string's.
  const isMethod = access.type === 'MemberExpression' && access.indexer === ':'
  const libraryName = named ?? (isMethod ? 'string' : '')
  const library = libraries.get(libraryName)
  if (!library || typeof key !== 'string' || library.working.includes(key)) return
  if (isFeatureTest(source, access) && !library.refused.includes(key)) return
  const name = `${libraryName}.${key}`
  if (added.has(name)) return

  const problem = { range: source.rangeFor(access), cause: causeOf(source, access) }
  if (library.refused.includes(key)) {
    yield { ...problem, message: sentence(`Karmada raises an error when \`${name}\` is called`, key) }
    return
  }
  const equivalent = equivalents.get(name)
  const meant = nearest(key, library.working)
  yield {
    ...problem,
    message: sentence(`Karmada's Lua has no \`${name}\``, key, equivalent ?? meant),
    ...(meant && guessing(renameKey(access, meant))),
    ...(equivalent && guessing({ title: `Change to ${equivalent}`, edits: [replace(access, equivalent)] })),
  }
}

/** `table.unpack or unpack` asks whether the member exists. */
function isFeatureTest(source: Source, access: Access): boolean {
  const parent = source.parentOf(access)
  return parent?.type === 'LogicalExpression' && parent.operator === 'or' && parent.left === access
}

function* checkModules(source: Source): Generator<Violation> {
  // A script that touches `package.preload` or `package.loaded` may provide modules of its own.
  if (source.nodes.some((node) => keyOf(node) === 'preload' || keyOf(node) === 'loaded')) return
  for (const call of callsOf(source, 'require')) {
    const [argument] = argumentsOf(call)
    const name = literalOf(argument)
    if (!argument || typeof name !== 'string' || libraries.has(name)) continue
    const meant = nearest(name, libraries.keys())
    yield {
      range: source.rangeFor(argument),
      message: sentence(
        `Karmada has no module \`${name}\`, only \`kube\`, so \`require\` raises an error`,
        '',
        meant,
      ),
      ...(meant && guessing({ title: `Change to ${meant}`, edits: [replace(argument, `"${meant}"`)] })),
    }
  }
}
