import fc from 'fast-check'
import { expect, test } from 'vitest'
import { objectOf, rules, widget, widgetCrd, widgetDefinition } from '../../crd/testing/widget.ts'
import { applyEdits } from '../../text/edits.ts'
import { review } from './review.ts'
import { differences, manner, readBack, spellings } from './testing/spellings.ts'

const crdAlone = (crd) => review({ crd, object: '', old: '' })

function changesBy({ edits }, text) {
  const fixed = applyEdits(text, edits)
  expect(manner(fixed)).toEqual(manner(text))
  return { fixed, changes: differences(readBack(text), readBack(fixed)) }
}

/** Lists and maps around a string, with a rule over all of them, written before or after the nested schema. */
const costly = fc
  .tuple(fc.array(fc.constantFrom('list', 'map'), { minLength: 1, maxLength: 3 }), fc.boolean())
  .map(([layers, isRuleFirst]) => {
    const nested = layers.reduceRight(
      (inner, layer) =>
        layer === 'list' ? { type: 'array', items: inner } : { type: 'object', additionalProperties: inner },
      { type: 'string' },
    )
    const loop = (name, [layer, ...rest]) => {
      if (!layer) return `${name}.matches('^a+$')`
      const each = `x${rest.length}`
      return `${name}.all(${layer === 'map' ? 'k, ' : ''}${each}, ${loop(each, rest)})`
    }
    const rule = rules(loop('self', layers))
    return isRuleFirst ? { ...rule, ...nested } : { ...nested, ...rule }
  })

test('a cost fix sets limits, makes the CRD acceptable and changes nothing else', () => {
  const holds = (schema, write) => {
    const crd = write(widgetDefinition('Cluster', { a: schema, b: { type: 'string' } }))
    const { fixes } = crdAlone(crd).tables[0].rows[0].costs[0].advice
    expect(fixes).not.toEqual([])
    for (const fix of fixes) {
      const { fixed, changes } = changesBy(fix, crd)
      for (const [path] of changes)
        expect(path).toMatch(/\.properties\.a\.(.*\.)?max(Items|Length|Properties)$/)
      expect(crdAlone(fixed).verdict).toBe('crd-accepted')
    }
  }
  fc.assert(fc.property(costly, spellings, holds), { seed: 13, numRuns: 40 })
})

test('renaming a misspelt field moves its value and nothing else', () => {
  const names = fc.constantFrom(['replicas', 'replcas'], ['on', 'o-n'], ['a, b: c', 'a, b: cc'])
  const holds = ([name, slip], write) => {
    const crd = widgetCrd({ spec: objectOf({ [name]: { type: 'array', items: { type: 'integer' } } }) })
    const object = write(widget({ spec: { [slip]: [1] } }))
    const [{ fix }] = review({ crd, object, old: '' }).findings
    expect(changesBy(fix, object).changes).toEqual([
      [`spec.${slip}`, undefined],
      [`spec.${name}`, [1]],
    ])
  }
  fc.assert(fc.property(names, spellings, holds), { seed: 13, numRuns: 40 })
})

test.each(['\n', '\r\n'])(
  'a rule that starts with ! unquoted is an error, and its fix keeps every term',
  (end) => {
    const rule = '!has(self.a) || self.a > 0'
    const quoted = widgetCrd({ spec: objectOf({ a: { type: 'integer' } }, rules(rule)) }).replaceAll(
      '\n',
      end,
    )
    const crd = quoted.replace(`"${rule}"`, rule)

    const { verdict, findings } = crdAlone(crd)

    expect([verdict, applyEdits(crd, findings[0].fix.edits)]).toEqual(['unreadable', quoted])
  },
)

test('a cost fix keeps a merge key and the layout around it', () => {
  const crd = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.io}
spec:
  group: example.io
  scope: Cluster
  names: {kind: Widget, plural: widgets}
  versions:
  - &first
    name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          others: &list
            type: array
            items: {type: string}
          sizes:
            <<: *list
            x-kubernetes-validations:
            - rule: self.all(a, a.contains('x'))
            maxItems: 1000
  - <<: *first
    name: v2
    storage: false
`
  const { fix } = review({ crd, object: '', old: '' }).findings.find((finding) => finding.fix)

  const fixed = applyEdits(crd, fix.edits)

  expect(fixed.replace(/, maxLength: \d+/, '')).toBe(crd)
  expect(review({ crd: fixed, object: '', old: '' }).verdict).toBe('crd-accepted')
})
