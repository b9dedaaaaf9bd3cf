import { type ReactNode, useId } from 'react'
import { Button } from '../controls/button.tsx'
import { WrappingField } from '../controls/wrapping-field.tsx'
import { openDialog } from '../store/dialogs.ts'
import { useWorkspace } from '../store/workspaces.ts'
import { editDraft } from './actions.ts'
import { type FieldName, useFieldFocus } from './panels.ts'

interface FieldProps {
  name: FieldName
  label: string
  value: string
  example: string
  onChange: (value: string) => void
}

function Field({ name, label, value, example, onChange }: FieldProps): ReactNode {
  const id = useId()
  return (
    <div>
      <label className="caption" htmlFor={id}>
        {label}
      </label>
      <WrappingField
        id={id}
        ref={useFieldFocus(name)}
        value={value}
        placeholder={example}
        onChange={(text) => onChange(text.trim())}
      />
    </div>
  )
}

export function IdentityFields(): ReactNode {
  const name = useWorkspace('karmada', ({ draft }) => draft.name)
  const target = useWorkspace('karmada', ({ draft }) => draft.target)
  const hasCrd = useWorkspace('karmada', ({ crd }) => crd !== '')
  return (
    <div className="identity">
      <Field
        name="name"
        label="Name"
        example="my-customization"
        value={name}
        onChange={(name) => editDraft({ name })}
      />
      <Field
        name="apiVersion"
        label="Target apiVersion"
        example="group/v1"
        value={target.apiVersion}
        onChange={(apiVersion) => editDraft({ target: { ...target, apiVersion } })}
      />
      <Field
        name="kind"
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
