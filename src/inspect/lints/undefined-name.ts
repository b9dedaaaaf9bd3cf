import { kubeFunctions } from '../../karmada/guides/kube.ts'
import { libraryNames } from '../../lua/names.ts'
import type { Reference } from '../../lua/syntax/scopes.ts'
import { argumentsOf } from '../../lua/syntax/tree.ts'
import { nearest } from '../../text/nearest.ts'
import type { Check, Sighting } from '../check.ts'
import { causeOf } from '../probing/culprit.ts'
import { didYouMean } from '../probing/wording.ts'
import { prepend, REQUIRE_KUBE, renameKey, replace } from '../source/edits.ts'
import { type Access, isAccess, keyOf, literalOf } from '../source/nodes.ts'
import type { Source } from '../source/source.ts'
import { writesIn } from '../source/writes.ts'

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

export const undefinedName: Check = {
  *lint(source) {
    let count = 0
    for (const sighting of undefinedNames(source)) {
      yield sighting
      if (++count === MAX_NAMES) return
    }
  },
}

function* undefinedNames(source: Source): Generator<Sighting> {
  const written = writesIn(source).map(({ node }) => node)
  const ownFields = new Set(written.map(keyOf))
  const added = new Set(
    written.filter(isAccess).map((node) => `${source.libraryOf(node.base)}.${keyOf(node)}`),
  )
  for (const use of source.scopes.globals) {
    if (source.usesOf(use.node)[0] === use) yield* checkGlobal(source, use)
  }
  for (const access of source.nodes.filter(isAccess)) {
    if (!ownFields.has(keyOf(access)) || source.libraryOf(access.base))
      yield* checkMember(source, access, added)
  }
  yield* checkModules(source)
}

function* checkGlobal(source: Source, { node, write, visible }: Reference): Generator<Sighting> {
  const { name } = node
  if (write || libraryNames._G.working.includes(name) || source.globalWrites(name).length > 0) return
  const problem = { range: source.rangeFor(node), cause: causeOf(source, node) }
  if (libraryNames._G.refused.includes(name)) {
    yield { ...problem, message: sentence(`Karmada raises an error when \`${name}\` is called`, name) }
  } else if (name === 'kube') {
    yield {
      ...problem,
      message: '`kube` is nil until the script requires it.',
      fix: () => ({ title: `Add ${REQUIRE_KUBE}`, edits: [prepend(source, undefined, [REQUIRE_KUBE])] }),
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
      fix: () =>
        meant
          ? { title: `Change to ${meant}`, edits: uses.map((use) => replace(use.node, meant)) }
          : undefined,
    }
  }
}

function* checkMember(source: Source, access: Access, added: Set<string>): Generator<Sighting> {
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
    fix: () => {
      if (equivalent) return { title: `Change to ${equivalent}`, edits: [replace(access, equivalent)] }
      return meant ? renameKey(access, meant) : undefined
    },
  }
}

/** `table.unpack or unpack` asks whether the member exists. */
function isFeatureTest(source: Source, access: Access): boolean {
  const parent = source.parentOf(access)
  return parent?.type === 'LogicalExpression' && parent.operator === 'or' && parent.left === access
}

function* checkModules(source: Source): Generator<Sighting> {
  // A script that touches `package.preload` or `package.loaded` may provide modules of its own.
  if (source.all('Identifier').some(({ name }) => name === 'preload' || name === 'loaded')) return
  for (const call of source.calls('require')) {
    const [argument] = argumentsOf(call)
    const name = literalOf(argument)
    const isBuiltIn = source.isGlobal(call.base, 'require')
    if (!argument || typeof name !== 'string' || !isBuiltIn || libraries.has(name)) continue
    const meant = nearest(name, libraries.keys())
    yield {
      range: source.rangeFor(argument),
      message: sentence(
        `Karmada has no module \`${name}\`, only \`kube\`, so \`require\` raises an error`,
        '',
        meant,
      ),
      fix: () =>
        meant ? { title: `Change to ${meant}`, edits: [replace(argument, `"${meant}"`)] } : undefined,
    }
  }
}
