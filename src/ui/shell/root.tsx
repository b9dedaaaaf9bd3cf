import { type ReactNode, useLayoutEffect } from 'react'
import { deferred, Guarded } from '../controls/layout/guarded.tsx'
import { embedded, useDark } from '../store/environment.ts'
import { App } from './app.tsx'

const Embed = deferred(() => import('./embed-frame.tsx'), 'EmbedFrame')

export function Root(): ReactNode {
  const dark = useDark()
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light'
  }, [dark])
  return <Guarded>{embedded ? <Embed /> : <App />}</Guarded>
}
