import { Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../../controls/button.tsx'
import { useWorkspace } from '../../store/workspaces.ts'

const saveCase = async (): Promise<void> => (await import('./case-actions.ts')).saveCase()

export function SaveCaseButton({ variant = 'quiet' }: { variant?: 'quiet' | 'plain' }): ReactNode {
  const hasScript = useWorkspace('karmada', ({ draft, operation }) => Boolean(draft.scripts[operation]))
  return (
    <Button variant={variant} icon={Plus} once disabled={!hasScript} onClick={saveCase}>
      Save as test case
    </Button>
  )
}
