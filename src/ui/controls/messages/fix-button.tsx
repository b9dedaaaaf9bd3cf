import type { ReactNode } from 'react'
import type { Fix } from '../../../text/diagnostic.ts'
import { readOnly } from '../../store/environment.ts'
import { Button } from '../button.tsx'

interface FixButtonProps {
  fix: Fix | undefined
  /** An edit that was made for an older text would land in the wrong place. */
  stale: boolean
  apply: (fix: Fix) => void
  label?: string
  /** The label has no room for the fix's title. */
  brief?: boolean
}

export function FixButton({ fix, stale, apply, label, brief }: FixButtonProps): ReactNode {
  if (!fix || readOnly) return null
  const name = brief ? `${label}: ${fix.title}` : undefined
  return (
    <Button once variant="link" disabled={stale} aria-label={name} title={name} onClick={() => apply(fix)}>
      {label ?? fix.title}
    </Button>
  )
}
