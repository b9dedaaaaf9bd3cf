import { BookOpen } from 'lucide-react'
import { memo, type ReactNode } from 'react'
import { type Operation, operations } from '../../../karmada/operations.ts'
import { Button } from '../../controls/button.tsx'
import { MaximiseButton } from '../../controls/layout/area.tsx'
import { formatInEditor } from '../../editor/requests.ts'
import { readOnly } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { scriptPath, selectOperation } from '../actions.ts'
import { showGuide, usePanels } from '../panels.ts'

export const ScriptBar = memo(function ScriptBar({
  operation,
  stacked,
}: {
  operation: Operation
  stacked: boolean
}): ReactNode {
  const hasScript = useWorkspace('karmada', ({ draft }) => Boolean(draft.scripts[operation]))
  const isCurrent = useWorkspace('karmada', (workspace) => workspace.operation === operation)
  const guideOpen = usePanels((panels) => panels.guideOpen) && isCurrent
  const { luaFunction, parameters, returns } = operations[operation]
  return (
    <div className="bar">
      <h2 className="signature clipped">
        {luaFunction}
        <span className="muted">
          ({parameters.map(({ name }) => name).join(', ')})<span className="roomy"> → {returns}</span>
        </span>
      </h2>
      {stacked && luaFunction !== operation && <span className="caption clipped">{operation}</span>}
      <div className="bar-actions">
        {hasScript && !readOnly && (
          <Button variant="quiet" onClick={() => formatInEditor(scriptPath(operation))}>
            Format
          </Button>
        )}
        <Button
          variant="quiet"
          icon={BookOpen}
          aria-pressed={guideOpen}
          onClick={() => {
            selectOperation(operation)
            showGuide(!guideOpen)
          }}
        >
          Docs
        </Button>
        <MaximiseButton />
      </div>
    </div>
  )
})
