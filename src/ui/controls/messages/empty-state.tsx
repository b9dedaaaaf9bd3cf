import type { ReactNode } from 'react'
import { CopyButton } from '../copy-button.tsx'

interface EmptyStateProps {
  title: string
  /** The `kubectl` command that produces what is missing. */
  command?: string
  children?: ReactNode
  /** Another way, offered below the command. */
  after?: ReactNode
}

export function Command({ text }: { text: string }): ReactNode {
  return (
    <div className="command">
      <code>
        {text.split(/(?<= )/).map((word, index) => (
          <span key={index}>{word}</span>
        ))}
      </code>
      <CopyButton variant="quiet" text={text} title="Copy">
        <span className="visually-hidden">Copy</span>
      </CopyButton>
    </div>
  )
}

export function EmptyState({ title, command, children, after }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      <strong>{title}</strong>
      {children}
      {command && <Command text={command} />}
      {after}
    </div>
  )
}
