import { ExternalLink, RotateCcw } from 'lucide-react'
import { type ReactNode, use } from 'react'
import { titleOf, type Workspace } from '../../workspace/workspace.ts'
import { Button } from '../controls/button.tsx'
import { Callout } from '../controls/messages/callout.tsx'
import { useLink } from '../dialogs/use-link.ts'
import { readOnly, siteUrl } from '../store/environment.ts'
import { showWorkspace, useCurrentWorkspace } from '../store/workspaces.ts'
import { CurrentView } from './current-view.tsx'
import { connectToHost, tellHost } from './embed-host.ts'
import { NoticeBar } from './notice-bar.tsx'
import './embed.css'

const opening = connectToHost().then((fetched) => {
  if ('workspace' in fetched) showWorkspace(fetched)
  return fetched
})

function reportHeight(element: HTMLElement | null, failed: boolean): (() => void) | undefined {
  if (!element) return
  const observer = new ResizeObserver(() =>
    tellHost({ rulepad: 'height', height: Math.ceil(element.getBoundingClientRect().height), failed }),
  )
  observer.observe(element)
  return () => observer.disconnect()
}

function Footer({ original }: { original: Workspace }): ReactNode {
  const workspace = useCurrentWorkspace()
  const { fragment } = useLink(workspace)
  return (
    <footer className="bar">
      <h1 className="caption clipped">{titleOf(workspace)}</h1>
      <div className="bar-actions">
        {!readOnly && (
          <Button variant="quiet" icon={RotateCcw} onClick={() => showWorkspace({ workspace: original })}>
            Reset
          </Button>
        )}
        <a className="button quiet" href={fragment && siteUrl + fragment} target="_blank" rel="noreferrer">
          <ExternalLink size={14} aria-hidden />
          Open in Rulepad
        </a>
      </div>
    </footer>
  )
}

export function EmbedFrame(): ReactNode {
  const fetched = use(opening)
  return (
    <div className="embed" ref={(element) => reportHeight(element, 'message' in fetched)}>
      {'workspace' in fetched ? (
        <>
          <NoticeBar />
          <CurrentView />
          <Footer original={fetched.workspace} />
        </>
      ) : (
        <main className="padded" role="alert">
          <Callout kind="error">{fetched.message}</Callout>
        </main>
      )}
    </div>
  )
}
