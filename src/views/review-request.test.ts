import { expect, test } from 'vitest'
import { widgetCrd } from '../crd/testing/widget.ts'
import { exportDraft } from '../karmada/customization/export.ts'
import { draftOf } from '../karmada/customization/testing/drafts.ts'
import { review } from './review-request.ts'

const customizations = exportDraft(draftOf('widget'))

test.each([
  ['nothing', {}, 'customizations bad-request'],
  ['another kind', { customizations: 'kind: Secret' }, 'customizations bad-request'],
  ['a text without a CRD', { crd: 'kind: Secret' }, 'crd bad-request'],
  ['broken samples', { customizations, samples: 'a: b: c' }, 'samples yaml-syntax'],
  ['a case without an operation', { customizations, cases: 'name: a' }, 'cases invalid-case'],
  ['an unknown release', { customizations, release: '2.0' }, 'release bad-request'],
])('%s is an error that names its input', async (_, request, expected) => {
  const errors = (await review(request)).findings.filter(({ severity }) => severity === 'error')
  expect(errors.map(({ path, id }) => `${path} ${id}`)).toEqual([expected])
})

test('a CRD or a sample of another kind is reported as unused', async () => {
  const crd = widgetCrd({}).replaceAll('Widget', 'Gadget')
  const { notChecked } = await review({ customizations, crd, samples: 'apiVersion: v1\nkind: Pod' })
  expect(notChecked.map(({ id }) => id)).toEqual(expect.arrayContaining(['crd-unused', 'sample-unused']))
})

test('a file of over 500 customizations has its conflicts found, and says that nothing was run', async () => {
  const named = (n) => customizations.replace('name: widget', `name: w${n}`)
  const { findings, notChecked } = await review({
    customizations: Array.from({ length: 501 }, (_, n) => named(n)).join('---\n'),
  })
  expect(findings.map(({ id }) => id)).toEqual(Array(500).fill('conflict'))
  expect(notChecked).toMatchObject([{ id: 'unfinished' }])
})
