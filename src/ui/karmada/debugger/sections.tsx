import { type ReactNode, useMemo } from 'react'
import { Moment, type Row } from '../../../lua/debug/moment.ts'
import { callStack, type Recording, type Step, type StepPlace } from '../../../lua/debug/recording.ts'
import { ValueTree } from './value-tree.tsx'

interface SectionProps {
  recording: Recording
  at: number
  go: (place: StepPlace) => void
}

function Section({
  title,
  folded,
  rows,
  ...tree
}: {
  title: string
  folded?: boolean
  rows: Row[]
  moment: Moment
  go?: SectionProps['go']
}): ReactNode {
  if (rows.length === 0) return null
  return (
    <details className="debug-section" open={!folded} aria-label={title}>
      <summary>{title}</summary>
      <ValueTree rows={rows} path={`${title}:`} {...tree} />
    </details>
  )
}

export function Variables({ recording, at }: Omit<SectionProps, 'go'>): ReactNode {
  const moment = useMemo(() => new Moment(recording, at), [recording, at])
  const isAfterCut = recording.cut && at === recording.steps.length - 1
  return (
    <>
      <Section title="Locals" rows={moment.variables(false)} moment={moment} />
      <Section title="Upvalues" rows={moment.variables(true)} moment={moment} />
      <Section title="Globals" rows={isAfterCut ? [] : moment.globals()} moment={moment} />
    </>
  )
}

export function CallStack({ recording, at, go }: SectionProps): ReactNode {
  const stack = callStack(recording, at)
  if (stack.length === 1) return null
  const rows = stack.map((step) => {
    const { name, line } = recording.steps[step] as Step
    return { key: name, value: '', by: { step, line } }
  })
  return <Section title="Call stack" rows={rows} moment={new Moment(recording, at)} go={go} />
}

export function Returned({
  recording,
  names,
  go,
}: Omit<SectionProps, 'at'> & { names: readonly string[] }): ReactNode {
  const last = recording.steps.length - 1
  const moment = useMemo(() => new Moment(recording, last, recording.cut ? last : 0), [recording, last])
  const { previous = last, line } = recording.steps[last] as Step
  const rows = (recording.returned ?? []).map((value, index) => ({
    key: names[index] as string,
    value,
    by: { step: previous, line },
  }))
  return <Section title="Returned" rows={rows} moment={moment} go={go} />
}

export function InputReads({ recording, go }: Omit<SectionProps, 'at'>): ReactNode {
  const moment = useMemo(() => new Moment(recording, 0), [recording])
  const rows = recording.reads.map(({ path, value, step, line }) => ({
    key: path,
    value: moment.preview(value),
    by: { step, line },
  }))
  return <Section title="Read from the input" folded rows={rows} moment={moment} go={go} />
}
