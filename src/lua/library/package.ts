import type { Arguments, HostFunction } from '../arguments.ts'
import { NotIndexable, notCallable } from '../runtime/operators.ts'
import { isFunction, isTruthy, LuaError, type LuaFunction, LuaTable, LuaUserdata } from '../values.ts'

/** Stands in `package.loaded` while a module loads, and stays there if it fails. */
const loading = new LuaUserdata()

export const findPreloaded: HostFunction = (args) => {
  const name = args.string(1)
  const library = args.host.environment.globals.get('package')
  if (!(library instanceof LuaTable)) throw new NotIndexable(library, 'preload')
  const preload = library.get('preload')
  if (!(preload instanceof LuaTable)) throw new LuaError('package.preload must be a table')
  return [preload.get(name) ?? `no field package.preload['${name}']`]
}

function findModule({ host }: Arguments, name: string): LuaFunction {
  const misses: string[] = []
  for (const loader of host.environment.loaders.list) {
    if (loader === undefined) break
    if (!isFunction(loader)) notCallable(loader)
    const [found] = host.call(loader, [name])
    if (isFunction(found)) return found
    if (typeof found === 'string') misses.push(found)
  }
  throw new LuaError(`module ${name} not found:\n\t${misses.join('\n\t')}, `)
}

export const requireModule: HostFunction = (args) => {
  const name = args.string(1)
  const { loaded } = args.host.environment
  if (loaded.get(name) === loading) throw new LuaError(`loop or previous error loading module: ${name}`)
  if (!isTruthy(loaded.get(name))) {
    const open = findModule(args, name)
    loaded.set(name, loading)
    const [module] = args.host.call(open, [name])
    if (loaded.get(name) === loading) loaded.set(name, module ?? true)
  }
  return [loaded.get(name)]
}
