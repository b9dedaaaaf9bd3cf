import { describe, expect, test } from 'vitest'
import { readCases } from '../karmada/testing/recorded.ts'
import { validate } from './testing/server.ts'

/** The server prints its whole internal schema in this message. Rulepad names the keywords at fault. */
const ownWording = ['crd/root junctor beside status']

/** The server's order varies, and it repeats some errors. */
const listed = (errors, keys) =>
  [...new Set(errors?.map((error) => keys.map((key) => error[key]).join(' | ')))].sort()

describe.each(['crd', 'edges'])('as kube-apiserver 1.34.3 answered: %s', (file) => {
  for (const recorded of readCases(new URL(`./recorded/${file}.jsonl`, import.meta.url))) {
    const isKnownToDiffer = ownWording.includes(recorded.name)
    if (isKnownToDiffer) {
      test(`${recorded.name}: the fields`, async () => {
        const { crdErrors } = await validate(recorded)
        expect(listed(crdErrors, ['field'])).toEqual(listed(recorded.expect.crdErrors, ['field']))
      })
    }
    test(recorded.name, { fails: isKnownToDiffer }, async () => {
      const got = await validate({ ...recorded, request: recorded.subresource })
      const { crdErrors, errors, object, warnings, status } = recorded.expect

      // The server could not decode the object, and so named no field.
      if (status) return expect(got.errors).toHaveLength(1)
      expect(listed(got.crdErrors, ['field', 'message'])).toEqual(listed(crdErrors, ['field', 'message']))
      const keys = ['field', 'reason', 'message']
      expect(listed(got.errors, keys)).toEqual(listed(errors, keys))
      expect(got.notChecked).toBeUndefined()
      if (!object) return
      expect(got.object).toEqual(object)
      expect([...got.warnings, ...(got.otherWarnings ?? [])].sort()).toEqual(warnings.toSorted())
    })
  }
})
