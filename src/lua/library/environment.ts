import type { Environment, HostFunction, Library } from '../arguments.ts'
import type { Dialect } from '../dialect.ts'
import { Declined } from '../meter.ts'
import { libraryNames } from '../names.ts'
import { LuaError, LuaTable, RaisedValue, tableOf } from '../values.ts'
import { base } from './base.ts'
import { math } from './math.ts'
import { os } from './os.ts'
import { findPreloaded, requireModule } from './package.ts'
import { string } from './string.ts'
import { table } from './table.ts'

function refusing(names: string[], refusal: (name: string) => Error): Library {
  const refuse =
    (name: string): HostFunction =>
    ({ host }) => {
      if (!host.environment.dialect.unrefused?.includes(name)) throw refusal(name)
      throw new Declined(
        `this release of Karmada runs ${name}, and Rulepad does not.`,
        `Later releases refuse \`${name}\`, so this script stops working when you upgrade.`,
      )
    }
  return Object.fromEntries(names.map((name) => [name, refuse(name)]))
}

// Karmada replaces each of these with a one-line script, so the position is always line 1.
const refusedGlobals = refusing(
  libraryNames._G.refused,
  (name) =>
    new RaisedValue(
      `<string>:1: call function ${name} is not supported in karmada customized resourceinterpreter.`,
      0,
      { kind: 'refused', callee: name },
    ),
)

const refusedStrings = refusing(
  libraryNames.string.refused,
  (name) =>
    new LuaError(
      `The Lua function string.${name} is not supported by Karmada. If you believe this function is essential for your use case, please submit an issue to let us know why you need it.`,
      { kind: 'refused', callee: name },
    ),
)

const refusedLoaders = refusing(
  libraryNames.package.refused,
  (name) => new LuaError(`${name} is not supported`, { kind: 'refused', callee: name }),
)

/** Every VM starts with copies of these. */
const originals = {
  globals: tableOf({
    ...base,
    ...refusedGlobals,
    require: requireModule,
    _VERSION: 'Lua 5.1',
    _GOPHER_LUA_VERSION: 'GopherLua 0.1',
  }),
  string: tableOf({ ...string, ...refusedStrings }),
  table: tableOf(table),
  math: tableOf({ ...math, pi: Math.PI, huge: Number.MAX_VALUE }),
  os: tableOf(os),
  package: tableOf(refusedLoaders),
}

export function createEnvironment(modules: Readonly<Record<string, Library>>, dialect: Dialect): Environment {
  const { without = [] } = dialect
  const globals = originals.globals.copy()
  const strings = originals.string.copy()
  if (!without.includes('string')) strings.set('__index', strings)
  const libraries: Record<string, LuaTable> = {
    _G: globals,
    string: strings,
    table: originals.table.copy(),
    math: originals.math.copy(),
    os: originals.os.copy(),
  }
  for (const name of without) delete libraries[name]
  for (const name in libraries) globals.set(name, libraries[name])

  const loaded = tableOf(libraries)
  const loaders = new LuaTable()
  loaders.append(findPreloaded)
  const preload = new LuaTable()
  for (const [name, module] of Object.entries(modules)) preload.set(name, () => [tableOf(module)])
  const packages = originals.package.copy()
  packages.set('preload', preload)
  packages.set('loaders', loaders)
  packages.set('loaded', loaded)
  globals.set('package', packages)
  return { dialect, globals, strings, loaded, loaders, randomState: 1 }
}
