import { expect, test } from 'vitest'
import { widgetCrd } from '../../crd/testing/widget.ts'
import { recordCase } from '../../karmada/cases/record.ts'
import { repositoryZip } from '../../karmada/cases/zip.ts'
import { draftOf } from '../../karmada/customization/testing/drafts.ts'
import { noSamples } from '../../karmada/model.ts'
import { rulepad, widgetYaml } from '../testing/run.ts'

test('an exported zip holds the CRD that one of its cases needs', async () => {
  const recorded = recordCase('needs the CRD', 'InterpretHealth', { ...noSamples, observed: widgetYaml })
  const cases = [{ ...recorded, withoutFinding: 'not-in-schema' }]
  const exitWith = async (crd) =>
    (await rulepad('test a.zip', { 'a.zip': repositoryZip(draftOf('widget'), cases, crd) })).exit

  expect(await exitWith(widgetCrd({}))).toBe(0)
  expect(await exitWith('')).not.toBe(0)
})
