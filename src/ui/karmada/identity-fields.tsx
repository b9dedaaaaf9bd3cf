import { type ReactNode, useId } from 'react'
import { Button } from '../controls/button.tsx'
import { WrappingField } from '../controls/wrapping-field.tsx'
import { openDialog } from '../store/dialogs.ts'
import { useWorkspace } from '../store/workspaces.ts'
import { editDraft } from './actions.ts'

interface FieldProps {
  label: string
  value: string
  example: string
  onChange: (value: string) => void
}

function Field({ label, value, example, onChange }: FieldProps): ReactNode {
  const id = useId()
  return (
    <div>
      <label className="caption" htmlFor={id}>
        {label}
      </label>
      <WrappingField id={id} value={value} placeholder={example} onChange={(text) => onChange(text.trim())} />
    </div>
  )
}

export function IdentityFields(): ReactNode {
  const name = useWorkspace('karmada', ({ draft }) => draft.name)
  const target = useWorkspace('karmada', ({ draft }) => draft.target)
  const hasCrd = useWorkspace('karmada', ({ crd }) => crd !== '')
  return (
    <div className="identity">
      <Field label="Name" example="my-customization" value={name} onChange={(name) => editDraft({ name })} />
      <Field
        label="Target apiVersion"
        example="group/v1"
        value={target.apiVersion}
        onChange={(apiVersion) => editDraft({ target: { ...target, apiVersion } })}
      />
      <Field
        label="Target kind"
        example="Kind"
        value={target.kind}
        onChange={(kind) => editDraft({ target: { ...target, kind } })}
      />
      <Button variant="link" onClick={() => openDialog('target-crd')}>
        {hasCrd ? 'Edit its schema' : 'Add its schema'}
      </Button>
    </div>
  )
}
