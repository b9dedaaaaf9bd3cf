import type { ReactNode } from 'react'
import type { Operation } from '../../../karmada/operations.ts'
import { Button } from '../../controls/button.tsx'
import { showInScript } from '../actions.ts'

interface LineLinkProps {
  operation: Operation
  line: number
  children: ReactNode
}

export function LineLink({ operation, line, children }: LineLinkProps): ReactNode {
  const start = { line, column: 1 }
  return (
    <Button
      variant="link"
      title="Show in the script"
      onClick={() => showInScript(operation, { start, end: start })}
    >
      {children}
    </Button>
  )
}
