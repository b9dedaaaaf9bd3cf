import { expect, test } from 'vitest'
import { noSamples } from '../../../karmada/model.ts'
import { recordCall, stopsIn } from '../../../worker/engines/debug.ts'
import { onStops } from './breakpoints.ts'
import { placeOf, positionAt } from './position.ts'

const script = `function ReflectStatus(obj)
  -- a comment

  local total = 0
  for i = 1, 3 do
    total = total + i
  end
  return {
    total = total,
  }
end`

function record(text: string) {
  const samples = { ...noSamples, observed: 'apiVersion: a.io/v1\nkind: A\n' }
  const { recording } = recordCall({ operation: 'InterpretStatus', script: text, samples })
  if (!recording) throw new Error('Nothing was recorded.')
  return recording
}

function afterEdit(edited: string, stepLine: number, visit: number, line?: number) {
  const recording = record(script)
  const step = recording.steps.flatMap((each, index) => (each.line === stepLine ? index : []))[visit] ?? -1
  const again = record(edited)
  const place = placeOf(positionAt(script, recording, step, line), edited, again)
  return { line: place.line, pass: again.steps[place.step]?.loops[0]?.pass }
}

test('the mark stays on a returned field when statements are added above it', () => {
  expect(afterEdit(script.replace('\n\n', '\n  local a\n  local b\n  local c\n'), 8, 0, 9).line).toBe(11)
})

test('the mark stays in its pass of a loop when its own line is edited and a line above is deleted', () => {
  const edited = script.replace('  -- a comment\n', '').replace('+ i', '+ 2 * i')
  expect(afterEdit(edited, 6, 1)).toEqual({ line: 5, pass: 2 })
})

test('the mark moves on when the run no longer reaches its line', () => {
  expect(afterEdit(script.replace('1, 3', '1, 0'), 6, 2).line).toBe(8)
})

test('breakpoints on a comment, a blank line and an end move to lines that can stop', () => {
  expect(onStops([2, 3, 6, 7, 11], stopsIn(script))).toEqual([4, 6, 8])
})
