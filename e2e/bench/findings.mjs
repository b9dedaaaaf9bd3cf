import { review } from 'rulepad'
import {
  aggregateStatus,
  customization,
  documents,
  longestScripts,
  reflectStatus,
  widget,
} from './inputs.mjs'
import { repeat } from './site.mjs'

let edits = 0

/** Each request has a script that no earlier one had, as after a keystroke. */
async function afterEdits(name, scriptsFor, samples) {
  const times = await repeat(21, async () => {
    const customizations = customization('bench', scriptsFor(++edits))
    const start = performance.now()
    const { notChecked } = await review({ customizations, samples })
    const elapsed = performance.now() - start
    const gap = notChecked.find(({ id }) => id === 'not-probed' || id === 'probes-skipped')
    if (gap) throw new Error(gap.message)
    return elapsed
  })
  return { name: `\`review\`, ${name}`, samples: times, unit: ' ms', target: 300 }
}

export async function* findings() {
  const reflecting = (edit) => ({ statusReflection: reflectStatus(100, edit) })
  const aggregating = (edit) => ({ ...longestScripts, statusAggregation: aggregateStatus(edit) })
  yield afterEdits('100 lines just edited, no sample', reflecting)
  yield afterEdits('100 lines just edited, 3 kB sample', reflecting, documents([widget(28)]))
  yield afterEdits('AggregateStatus just edited among eight scripts, no sample', aggregating)
}
