import type { ReactNode } from 'react'
import { CurrentDialog } from './current-dialog.tsx'
import { CurrentView } from './current-view.tsx'
import { Header } from './header.tsx'
import { NoticeBar } from './notice-bar.tsx'

export function App(): ReactNode {
  return (
    <div className="app">
      <Header />
      <NoticeBar />
      <CurrentView />
      <CurrentDialog />
    </div>
  )
}
