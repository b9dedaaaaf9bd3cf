import type { Recording, Step, StepPlace } from '../../../lua/debug/recording.ts'
import { lineDiff } from '../../../text/line-diff.ts'

/** Where the user stands in a run, in terms that outlast an edit of the script or its inputs. */
export interface Position {
  script: string
  /** The line of the step, and how often the run had been there before. */
  stepLine: number
  visit: number
  /** The line on show. In a statement of several lines, it may be that of one field. */
  line: number
}

const visitsTo = ({ steps }: Recording, line: number): number[] =>
  steps.flatMap((step, index) => (step.line === line ? index : []))

export function positionAt(script: string, recording: Recording, step: number, line?: number): Position {
  const stepLine = (recording.steps[step] as Step).line
  return { script, stepLine, visit: visitsTo(recording, stepLine).indexOf(step), line: line ?? stepLine }
}

/** A line that was changed or deleted gives way to what stands in its place. */
function movedLines(before: string, after: string): (line: number) => number {
  if (before === after) return (line) => line
  const moved = [0]
  let next = 1
  for (const { change } of lineDiff(before, after)) {
    if (change !== 'added') moved.push(next)
    if (change !== 'removed') next++
  }
  return (line) => moved[line] ?? next
}

/** The same place in a new recording. If the run no longer comes by there, the next line that it does reach. */
export function placeOf(position: Position, script: string, recording: Recording): StepPlace {
  const moved = movedLines(position.script, script)
  const stepLine = moved(position.stepLine)
  const visits = visitsTo(recording, stepLine)
  const same = visits[position.visit] ?? visits.at(-1)
  if (same !== undefined) return { step: same, line: moved(position.line) }
  const { steps } = recording
  const later = steps.findIndex(({ line }) => line > stepLine)
  const step = later < 0 ? steps.length - 1 : later
  return { step, line: (steps[step] as Step).line }
}
