import type { ReactNode } from 'react'
import { releases } from '../../../karmada/releases.ts'
import { updateWorkspace, useWorkspace } from '../../store/workspaces.ts'
import { useFieldFocus } from '../panels.ts'

const [newest] = releases

export function ReleasePicker(): ReactNode {
  const release = useWorkspace('karmada', (workspace) => workspace.release)
  return (
    <label className="release-picker caption">
      Karmada
      <select
        ref={useFieldFocus('release')}
        aria-label="Karmada version"
        value={release ?? newest}
        onChange={({ target: { value } }) =>
          updateWorkspace('karmada', { release: value === newest ? undefined : value })
        }
      >
        {releases.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
    </label>
  )
}
