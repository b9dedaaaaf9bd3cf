import {
  ChevronFirst,
  ChevronLast,
  CornerLeftUp,
  CornerRightUp,
  type LucideIcon,
  RedoDot,
  StepBack,
  StepForward,
  UndoDot,
} from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react'
import { type Recording, type Stride, stepFrom } from '../../../lua/debug/recording.ts'
import { IconButton } from '../../controls/button.tsx'
import { useCommands } from '../../store/commands.ts'

interface Move {
  label: string
  icon: LucideIcon
  /** With Alt, each key goes backwards. */
  keys: string
  stride: Stride
  direction: 1 | -1
}

const moves: Move[] = [
  { label: 'Back to a breakpoint', icon: ChevronFirst, keys: 'Alt+F8', stride: 'breakpoint', direction: -1 },
  { label: 'Back out', icon: CornerLeftUp, keys: 'Alt+Shift+F11', stride: 'out', direction: -1 },
  { label: 'Back over', icon: UndoDot, keys: 'Alt+F10', stride: 'over', direction: -1 },
  { label: 'Step back', icon: StepBack, keys: 'Alt+F11', stride: 'into', direction: -1 },
  { label: 'Step', icon: StepForward, keys: 'F11', stride: 'into', direction: 1 },
  { label: 'Step over', icon: RedoDot, keys: 'F10', stride: 'over', direction: 1 },
  { label: 'Step out', icon: CornerRightUp, keys: 'Shift+F11', stride: 'out', direction: 1 },
  { label: 'On to a breakpoint', icon: ChevronLast, keys: 'F8', stride: 'breakpoint', direction: 1 },
]

interface StepControlsProps {
  recording: Recording
  at: number
  breakpoints: number[]
  description: string
  onStep: (step: number) => void
}

export function StepControls({
  recording,
  at,
  breakpoints,
  description,
  onStep,
}: StepControlsProps): ReactNode {
  const last = recording.steps.length - 1
  const make = ({ direction, stride }: Move): void =>
    onStep(stepFrom(recording, at, direction, stride, breakpoints))

  useCommands(moves.map((move) => ({ title: move.label, keys: move.keys, run: () => make(move) })))

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const keys = `${event.altKey ? 'Alt+' : ''}${event.shiftKey ? 'Shift+' : ''}${event.key}`
    const move = moves.find((candidate) => candidate.keys === keys)
    if (!move || event.ctrlKey || event.metaKey) return
    event.preventDefault()
    event.stopPropagation()
    make(move)
  })
  const slider = useRef<HTMLInputElement>(null)
  useEffect(() => {
    // The button that opened the debugger has gone with its tab, and a second click on it selected the panel.
    if (document.activeElement?.contains(slider.current)) {
      getSelection()?.empty()
      slider.current?.focus()
    }
    // Ahead of the editor, which has its own use for F8.
    window.addEventListener('keydown', onKey, true)
    return () => window.removeEventListener('keydown', onKey, true)
  }, [])

  return (
    <div className="debug-controls">
      <fieldset aria-label="Step">
        {moves.map((move) => (
          <IconButton
            key={move.label}
            icon={move.icon}
            label={move.label}
            title={`${move.label} (${move.keys})`}
            aria-keyshortcuts={move.keys}
            aria-disabled={at === (move.direction > 0 ? last : 0)}
            onClick={() => make(move)}
          />
        ))}
      </fieldset>
      <input
        ref={slider}
        type="range"
        aria-label="Position in the run"
        aria-valuetext={`Step ${at + 1} of ${last + 1}`}
        max={last}
        value={at}
        onChange={(event) => onStep(event.target.valueAsNumber)}
      />
      <div className="debug-status">
        <p role="status">{description}</p>
        <span className="muted">
          {at + 1} / {last + 1}
        </span>
      </div>
    </div>
  )
}
