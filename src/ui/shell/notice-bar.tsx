import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button, IconButton } from '../controls/button.tsx'
import { Mark } from '../controls/messages/mark.tsx'
import { dismiss, useNotices } from '../store/notices.ts'

export function NoticeBar(): ReactNode {
  const { notices } = useNotices()
  return (
    <section aria-label="Notices" aria-live="polite">
      {notices.map(({ topic, severity, message, actions }) => (
        <div
          key={topic}
          className={`notice ${severity}`}
          data-topic={topic}
          role={severity === 'info' ? undefined : 'alert'}
        >
          <Mark kind={severity} />
          <p>
            {message}
            {actions?.map(({ label, run }) => (
              <Button key={label} variant="link" onClick={run}>
                {label}
              </Button>
            ))}
          </p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(topic)} />
        </div>
      ))}
    </section>
  )
}
