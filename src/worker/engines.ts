/** Every engine, loaded on its first call. Each exported function takes one plain value and returns one. */
export const engines = {
  karmada: () => import('./engines/karmada.ts'),
  files: () => import('./engines/files.ts'),
  placement: () => import('./engines/placement.ts'),
  crd: () => import('../views/crd/review.ts'),
  fleet: () => import('./engines/fleet.ts'),
  scaffold: () => import('./engines/scaffold.ts'),
  report: () => import('./engines/report.ts'),
  customization: () => import('./engines/customization.ts'),
  cases: () => import('./engines/cases.ts'),
  chain: () => import('./engines/chain.ts'),
  debug: () => import('./engines/debug.ts'),
  compare: () => import('../views/compare/workspace.ts'),
  folder: () => import('./engines/folder.ts'),
  review: () => import('./engines/review.ts'),
  inspect: () => import('./engines/inspect.ts'),
  assist: () => import('./engines/assist.ts'),
  format: () => import('./engines/format.ts'),
}

type Modules = { [E in keyof typeof engines]: Awaited<ReturnType<(typeof engines)[E]>> }

export type Engine = keyof Modules
export type Method<E extends Engine> = keyof Modules[E] & string
export type Input<E extends Engine, M extends Method<E>> = Modules[E][M] extends (input: infer I) => unknown
  ? I
  : never
export type Output<E extends Engine, M extends Method<E>> = Modules[E][M] extends (input: never) => infer O
  ? Awaited<O>
  : never
