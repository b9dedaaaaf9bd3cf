import type { ReactNode } from 'react'

/** Plain text in which `backticks` mark code. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))
}

/** Nothing, if there is no text. */
export const Paragraph = ({ text, className }: { text: string | undefined; className?: string }): ReactNode =>
  text && (
    <p className={className}>
      <Prose text={text} />
    </p>
  )
