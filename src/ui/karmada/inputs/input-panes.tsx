import { Fragment, type ReactNode, useState } from 'react'
import { type InputName, type Operation, operations } from '../../../karmada/operations.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { EmptyState } from '../../controls/empty-state.tsx'
import { Pane } from '../../controls/pane.tsx'
import { Split } from '../../controls/split.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { readOnly, useCompact } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { editSamples, inputPath, type TextInput } from '../actions.ts'
import { useRuns } from '../analysis.ts'
import { inputHelp } from './input-help.ts'

function ReplicaCount(): ReactNode {
  const replicas = useWorkspace('karmada', ({ samples }) => samples.replicas)
  // Half-typed text, such as an empty field, stays as it is until the field is left.
  const [typed, setTyped] = useState<string>()
  return (
    <label className="replica-count">
      {inputTitles.replicas}
      <input
        className="field"
        type="number"
        min={0}
        readOnly={readOnly}
        value={typed ?? replicas}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          setTyped(target.value)
          editSamples({ replicas: Math.trunc(Number(target.value)) })
        }}
      />
    </label>
  )
}

interface InputPaneProps {
  operation: Operation
  input: TextInput
  /** The Lua parameter that receives it. */
  parameter: string
  withCount: boolean
}

function InputPane({ operation, input, parameter, withCount }: InputPaneProps): ReactNode {
  const text = useWorkspace('karmada', ({ samples }) => samples[input])
  const target = useWorkspace('karmada', ({ draft }) => draft.target)
  const { value, stale } = useRuns()[operation]
  return (
    <Pane title={inputTitles[input]} note={<code>{parameter}</code>} actions={withCount && <ReplicaCount />}>
      <CodeEditor
        path={inputPath(input)}
        language="yaml"
        label={inputTitles[input]}
        value={text}
        onChange={(edited) => editSamples({ [input]: edited })}
        diagnostics={stale ? undefined : value?.inputProblems.filter((problem) => problem.input === input)}
        placeholder={<EmptyState {...inputHelp(input, target)} />}
      />
    </Pane>
  )
}

export function InputPanes(): ReactNode {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  const parameters: readonly { name: string; input: InputName }[] = operations[operation].parameters
  const withCount = parameters.some(({ input }) => input === 'replicas')
  const parts = parameters.flatMap(({ name, input }) => {
    if (input === 'replicas') return []
    return {
      id: input,
      content: <InputPane operation={operation} input={input} parameter={name} withCount={withCount} />,
    }
  })
  if (useCompact()) return parts.map(({ id, content }) => <Fragment key={id}>{content}</Fragment>)
  return <Split direction="horizontal" parts={parts} />
}
