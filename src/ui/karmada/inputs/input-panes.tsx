import { ChevronDown, ChevronUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type InputName, type Operation, operations } from '../../../karmada/operations.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { samplesFor } from '../../../workspace/workspace.ts'
import { IconButton } from '../../controls/button.tsx'
import { MaximiseButton } from '../../controls/layout/area.tsx'
import { Tabs } from '../../controls/layout/tabs.tsx'
import { EmptyState } from '../../controls/messages/empty-state.tsx'
import { Mark } from '../../controls/messages/mark.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { useCommands } from '../../store/commands.ts'
import { embedded, readOnly, useCompact } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { editSamples, inputPath, setOwnSamples, type TextInput } from '../actions.ts'
import { useRun } from '../analysis.ts'
import { unfoldInputs, usePanels } from '../panels.ts'
import { GenerateButton } from './generate-button.tsx'
import { inputHelp } from './input-help.ts'

interface InputProps {
  operation: Operation
  input: TextInput
}

const useHasOwn = (operation: Operation): boolean =>
  useWorkspace('karmada', ({ ownSamples }) => ownSamples?.[operation] !== undefined)

function ReplicaCount({ operation }: { operation: Operation }): ReactNode {
  const replicas = useWorkspace('karmada', (workspace) => samplesFor(workspace, operation).replicas)
  // Half-typed text, such as an empty field, stays as it is until the field is left.
  const [typed, setTyped] = useState<string>()
  return (
    <label className="bar-field caption">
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
          editSamples(operation, { replicas: Math.trunc(Number(target.value)) })
        }}
      />
    </label>
  )
}

function OwnSample({ operation }: { operation: Operation }): ReactNode {
  const own = useHasOwn(operation)
  const title = own ? 'Take the shared sample' : 'Give this operation its own sample'
  useCommands([{ title, run: () => setOwnSamples(operation, !own) }])
  return (
    <label className="bar-field caption" title={`Keep these inputs for ${operation} alone`}>
      <input type="checkbox" checked={own} onChange={() => setOwnSamples(operation, !own)} />
      Own sample
    </label>
  )
}

function InputEditor({ operation, input }: InputProps): ReactNode {
  const text = useWorkspace('karmada', (workspace) => samplesFor(workspace, operation)[input])
  const target = useWorkspace('karmada', ({ draft }) => draft.target)
  const { value, stale } = useRun(operation)
  return (
    <CodeEditor
      path={inputPath(input)}
      history={useHasOwn(operation) ? operation : undefined}
      language="yaml"
      label={inputTitles[input]}
      value={text}
      onChange={(edited) => editSamples(operation, { [input]: edited })}
      diagnostics={stale ? undefined : value?.inputProblems.filter((problem) => problem.input === input)}
      placeholder={
        <EmptyState {...inputHelp(input, target)} after={<GenerateButton operation={operation} />} />
      }
    />
  )
}

/** An input may be out of sight, so its tab says when it cannot be read. */
function InputBadge({ operation, input, parameter }: InputProps & { parameter: string }): ReactNode {
  const problems = useRun(operation).value?.inputProblems ?? []
  const broken = problems.some(
    (problem) => problem.input === input && problem.severity === 'error' && problem.id !== 'missing-input',
  )
  if (broken) return <Mark kind="error" label="cannot be read" />
  return parameter !== input && <code className="muted roomy">{parameter}</code>
}

export function InputPanes({ folded = false }: { folded?: boolean }): ReactNode {
  const operation = useWorkspace('karmada', (workspace) => workspace.operation)
  const selected = usePanels((panels) => panels.input)
  const compact = useCompact()
  const parameters: readonly { name: string; input: InputName }[] = operations[operation].parameters
  const tabs = parameters.flatMap(({ name, input }) => {
    if (input === 'replicas') return []
    return {
      id: input,
      label: inputTitles[input],
      badge: <InputBadge operation={operation} input={input} parameter={name} />,
      content: <InputEditor operation={operation} input={input} />,
    }
  })
  const controls = (
    <>
      {tabs.length < parameters.length && <ReplicaCount operation={operation} />}
      {!embedded && <OwnSample operation={operation} />}
      {!compact && (
        <IconButton
          icon={folded ? ChevronUp : ChevronDown}
          label={folded ? 'Unfold the inputs' : 'Fold the inputs'}
          onClick={() => unfoldInputs(folded)}
        />
      )}
      {!folded && <MaximiseButton />}
    </>
  )
  return (
    <Tabs<InputName>
      folded={folded}
      label="Inputs"
      tabs={tabs}
      selected={selected}
      onSelect={(input) => usePanels.setState({ input })}
      onClick={() => unfoldInputs(true)}
      aside={controls}
    />
  )
}
