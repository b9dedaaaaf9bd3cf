import { X } from 'lucide-react'
import { type ReactNode, useEffect, useMemo } from 'react'
import { operations } from '../../../karmada/operations.ts'
import type { Recording, Step, StepPlace } from '../../../lua/debug/recording.ts'
import type { RecordedCall } from '../../../worker/engines/debug.ts'
import { IconButton } from '../../controls/button.tsx'
import { Answered } from '../../controls/messages/answered.tsx'
import { Callout } from '../../controls/messages/callout.tsx'
import { Prose } from '../../controls/messages/prose.tsx'
import { useEngine } from '../../store/answers.ts'
import { useCommands } from '../../store/commands.ts'
import { selectOperation } from '../actions.ts'
import { requestFor, useKarmada } from '../analysis.ts'
import { Listing } from './listing.tsx'
import { placeOf, positionAt } from './position.ts'
import { CallStack, InputReads, Returned, Variables } from './sections.tsx'
import { StepControls } from './step-controls.tsx'
import { type DebuggedCall, stopDebugging, useDebugger, useScriptStop } from './store.ts'
import './debugger.css'

const Failure = ({ text }: { text: string }): ReactNode => (
  <Callout padded kind="error">
    <span className="verbatim">
      <Prose text={text} />
    </span>
  </Callout>
)

function describeStep({ line, name, loops }: Step, ending: string | undefined): string {
  const passes = loops.map(({ line, pass }) => `pass ${pass} of the loop on line ${line}`)
  return [`${ending ?? 'Before'} line ${line} in ${name}`, ...passes].join(', ')
}

function Scrubber({
  operation,
  script,
  recording,
  error,
}: RecordedCall & { recording: Recording }): ReactNode {
  const position = useDebugger((state) => state.position)
  const isOwn = useDebugger(({ call }) => call?.script === undefined)
  const { breakpoints } = useScriptStop(operation)
  const last = recording.steps.length - 1
  const place = useMemo(() => position && placeOf(position, script, recording), [position, script, recording])
  const at = place?.step ?? (error ? last : recording.entry)
  const step = recording.steps[at] as Step
  const line = place?.line ?? step.line
  const ending = recording.returned ? 'Returned from' : 'Failed on'
  const description = describeStep({ ...step, line }, at === last ? ending : undefined)

  useEffect(
    () => useDebugger.setState({ stop: isOwn ? { operation, line, script } : undefined }),
    [isOwn, operation, line, script],
  )

  function go({ step, line }: Partial<StepPlace> & { step: number }): void {
    useDebugger.setState({ position: positionAt(script, recording, step, line) })
    selectOperation(operation)
  }

  return (
    <>
      <StepControls
        recording={recording}
        at={at}
        breakpoints={isOwn ? breakpoints : []}
        description={description}
        onStep={(step) => go({ step })}
      />
      <div className="scroll debug-body">
        <div className={isOwn ? undefined : 'foreign'}>
          <Listing script={script} line={line} />
          {error && at === last && <Failure text={error} />}
          {recording.cut && (
            <Callout padded kind="warning">
              The run is too long to record whole. After step {last.toLocaleString('en')} comes its end, and
              what happened in between is missing.
            </Callout>
          )}
        </div>
        <div>
          <Variables recording={recording} at={at} />
          <CallStack recording={recording} at={at} go={go} />
        </div>
        <div>
          <Returned recording={recording} names={operations[operation].results} go={go} />
          <InputReads recording={recording} go={go} />
        </div>
      </div>
    </>
  )
}

function close(): void {
  stopDebugging()
  requestAnimationFrame(() =>
    document
      .querySelector<HTMLElement>(
        '[aria-label=Answers] [aria-selected=true], [aria-label=Panes] [aria-selected=true]',
      )
      ?.focus(),
  )
}

function DebuggedCallView({ call: { origin, ...call } }: { call: DebuggedCall }): ReactNode {
  const { script, samples, release } = requestFor(call.operation, useKarmada())
  const request = { ...call, script: call.script ?? script, samples: call.samples ?? samples, release }
  useCommands([{ title: 'Stop debugging', run: close }])
  const answer = useEngine('debug', 'recordCall', request, { background: true })
  return (
    <>
      <div className="debug-head">
        <h2>
          {call.operation} <span className="muted">on {origin ?? 'the inputs'}</span>
        </h2>
        <IconButton icon={X} label="Stop debugging" onClick={close} />
      </div>
      {answer.stale && answer.value?.operation !== call.operation && (
        <p className="padded muted">Recording…</p>
      )}
      <Answered answer={answer}>
        {({ recording, ...recorded }) =>
          recorded.operation !== call.operation ? null : recording ? (
            <Scrubber {...recorded} recording={recording} />
          ) : (
            <Failure text={recorded.error ?? 'The script has no statement to step through.'} />
          )
        }
      </Answered>
    </>
  )
}

export function DebugTab(): ReactNode {
  const call = useDebugger((state) => state.call)
  return <div className="debugger fill">{call && <DebuggedCallView call={call} />}</div>
}
