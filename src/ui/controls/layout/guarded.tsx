import { type ComponentType, lazy, type ReactNode, Suspense, use } from 'react'
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary'
import { Button } from '../button.tsx'
import { EmptyState } from '../messages/empty-state.tsx'

function Failure({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <div role="alert">
      <EmptyState title="This part could not be shown">
        <p>{String(error)}</p>
        <p>Nothing you typed is lost.</p>
        <div className="row">
          <Button onClick={resetErrorBoundary}>Try again</Button>
          <Button onClick={() => location.reload()}>Reload</Button>
        </div>
      </EmptyState>
    </div>
  )
}

/** Keeps a crash, or a chunk that does not load, inside one panel. */
export function Guarded({ children }: { children: ReactNode }): ReactNode {
  return (
    <ErrorBoundary FallbackComponent={Failure}>
      <Suspense>{children}</Suspense>
    </ErrorBoundary>
  )
}

/** A component whose module is fetched when it is first drawn. */
export const deferred = <Module, Name extends keyof Module>(
  load: () => Promise<Module>,
  name: Name,
): Module[Name] => lazy(async () => ({ default: (await load())[name] as ComponentType })) as Module[Name]

/** Components that share one module. Once it has been fetched for any of them, the others are drawn without a wait. */
export function deferredParts<Module>(
  load: () => Promise<Module>,
): <Name extends keyof Module>(name: Name) => Module[Name] {
  let loading: Promise<Module> | undefined
  return <Name extends keyof Module>(name: Name) =>
    ((props: object): ReactNode => {
      loading ??= load()
      const Part = use(loading)[name] as ComponentType
      return <Part {...props} />
    }) as Module[Name]
}
