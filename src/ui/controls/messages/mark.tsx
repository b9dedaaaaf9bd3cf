import { Check, CircleDashed, CircleX, Ellipsis, Info, Minus, TriangleAlert } from 'lucide-react'
import { memo, type ReactNode } from 'react'

const icons = {
  ok: Check,
  error: CircleX,
  warning: TriangleAlert,
  info: Info,
  unchecked: CircleDashed,
  unset: Minus,
  pending: Ellipsis,
}

export type MarkKind = keyof typeof icons

/** A state shown by shape as well as colour. Without `label`, the text beside it must say the same. */
export const Mark = memo(function Mark({ kind, label }: { kind: MarkKind; label?: string }): ReactNode {
  const Icon = icons[kind]
  const naming = label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true }
  return <Icon size={14} className={`mark ${kind}`} {...naming} />
})
