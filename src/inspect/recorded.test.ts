import { expect, test } from 'vitest'
import { readCustomizations, toDraft } from '../karmada/customization/read.ts'
import { readCases, requestOf } from '../karmada/testing/recorded.ts'
import { documentsIn } from '../kube/input.ts'
import { parse } from '../lua/syntax/parse.ts'
import { applyEdits } from '../text/edits.ts'
import { inspect } from './inspect.ts'
import { warningsOn } from './testing/customizations.ts'
import { markedText } from './testing/scripts.ts'

/** The first two call the template Serving as soon as any one member is. The third reads `obj.namespace`. */
const otherTrueFaults = {
  'pitfall/aggregate-since/stamped-every-pass': ['bad-member-masked'],
  'pitfall/aggregate-since/fixed': ['bad-member-masked'],
  'pitfall/dependencies-secret/namespace-from-wrong-level': ['wrong-level'],
}

for (const recorded of readCases(new URL('./recorded/pitfalls.jsonl', import.meta.url))) {
  test(recorded.name, async () => {
    const { findings, stoppedEarly } = await inspect(requestOf(recorded))
    const others = otherTrueFaults[recorded.name] ?? []

    expect(new Set(findings.map(({ id }) => id))).toEqual(new Set([recorded.finding ?? [], others].flat()))
    expect(stoppedEarly).toBe(false)
  })
}

test.each(['../karmada/recorded/operations.jsonl', '../karmada/recorded/kube.jsonl'])(
  'on the odd scripts of %s, every finding has a place and every fix compiles',
  async (file) => {
    let fixes = 0
    for (const recorded of readCases(new URL(file, import.meta.url)).filter(({ script }) => script)) {
      for (const { range, fix } of (await inspect(requestOf(recorded))).findings) {
        expect(markedText(recorded.script, range), recorded.name).not.toBe('')
        if (!fix) continue
        expect(parse(applyEdits(recorded.script, fix.edits)).error, recorded.name).toBeUndefined()
        fixes++
      }
    }
    expect(fixes).toBeGreaterThan(0)
  },
)

for (const { name, finding, customizations, samples = '', crd = '' } of ['review', 'laws'].flatMap((file) =>
  readCases(new URL(`./recorded/${file}.jsonl`, import.meta.url)),
)) {
  test(name, async () => {
    const drafts = readCustomizations(customizations).customizations.map(toDraft)
    const objects = documentsIn(samples).map(({ value }) => value)
    const ids = new Set()
    for (const draft of drafts) {
      const installed = drafts.filter((other) => other !== draft)
      for (const { id } of await warningsOn({
        draft,
        installed,
        calls: [],
        objects,
        crd,
        withoutFixes: true,
      }))
        ids.add(id)
    }

    if (finding === 'any') expect(ids.size).toBe(1)
    else expect([...ids]).toEqual(finding ? [finding] : [])
  })
}
