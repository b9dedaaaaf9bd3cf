import { ChevronDown, ChevronUp } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { type InputName, type Operation, operations } from '../../../karmada/operations.ts'
import { inputTitles } from '../../../workspace/input-titles.ts'
import { typedSamples } from '../../../workspace/workspace.ts'
import { Button, IconButton } from '../../controls/button.tsx'
import { MaximiseButton } from '../../controls/layout/area.tsx'
import { Tabs } from '../../controls/layout/tabs.tsx'
import { Mark } from '../../controls/messages/mark.tsx'
import { CodeEditor } from '../../editor/code-editor.tsx'
import { useCommands } from '../../store/commands.ts'
import { embedded, readOnly, useCompact } from '../../store/environment.ts'
import { useWorkspace } from '../../store/workspaces.ts'
import { editSamples, inputPath, setOwnSamples, type TextInput } from '../actions.ts'
import { useRun } from '../analysis.ts'
import { EmptyInput } from '../later.ts'
import { unfoldInputs, useFieldFocus, usePanels } from '../panels.ts'

interface InputProps {
  operation: Operation
  input: TextInput
}

const useHasOwn = (operation: Operation): boolean =>
  useWorkspace('karmada', ({ ownSamples }) => ownSamples?.[operation] !== undefined)

function ReplicaCount({ operation }: { operation: Operation }): ReactNode {
  const replicas = useWorkspace('karmada', (workspace) => typedSamples(workspace, operation).replicas)
  // Half-typed text, such as an empty field, stays as it is until the field is left.
  const [typed, setTyped] = useState<string>()
  return (
    <label className="bar-field caption">
      {inputTitles.replicas}
      <input
        className="field"
        type="number"
        min={0}
        ref={useFieldFocus('replicas')}
        readOnly={readOnly}
        value={typed ?? replicas}
        onBlur={() => setTyped(undefined)}
        onChange={({ target }) => {
          const count = Math.trunc(Number(target.value))
          setTyped(count < 0 ? undefined : target.value)
          editSamples(operation, { replicas: Math.max(count, 0) })
        }}
      />
    </label>
  )
}

function OwnSample({ operation }: { operation: Operation }): ReactNode {
  const own = useHasOwn(operation)
  const title = own ? 'Use the shared sample' : 'Give this operation its own sample'
  useCommands([{ title, run: () => setOwnSamples(operation, !own) }])
  return (
    own && (
      <p className="own-sample caption">
        Only {operation} runs on this sample.{' '}
        <Button once variant="link" onClick={() => setOwnSamples(operation, false)}>
          {title}
        </Button>
      </p>
    )
  )
}

function InputEditor({ operation, input }: InputProps): ReactNode {
  const text = useWorkspace('karmada', (workspace) => typedSamples(workspace, operation)[input])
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
      placeholder={<EmptyInput operation={operation} input={input} />}
    />
  )
}

/** An input may be out of sight, so its tab says when it cannot be read. */
function InputBadge({ operation, input, parameter }: InputProps & { parameter: string }): ReactNode {
  const problems = useRun(operation).value?.inputProblems ?? []
  const broken = problems.some(
    (problem) => problem.input === input && problem.severity === 'error' && problem.id !== 'missing-input',
  )
  const isTyped = useWorkspace('karmada', (workspace) => /\S/.test(typedSamples(workspace, operation)[input]))
  if (broken && isTyped) return <Mark kind="error" label="cannot be read" />
  return parameter !== input && <code className="muted parameter">{parameter}</code>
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
      content: (
        <>
          {!embedded && <OwnSample operation={operation} />}
          <InputEditor operation={operation} input={input} />
        </>
      ),
    }
  })
  const controls = (
    <>
      {tabs.length < parameters.length && <ReplicaCount operation={operation} />}
      {!compact && (
        <IconButton
          data-on-approach={!folded}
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
