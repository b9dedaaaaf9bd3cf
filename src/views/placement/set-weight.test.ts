import { expect, test } from 'vitest'
import { addOn, asYaml, exactly, placement } from '../../placement/testing/resources.ts'
import { review } from './review.ts'
import { withWeight } from './set-weight.ts'

const weightsIn = (resources, chosen) =>
  Object.fromEntries(
    review({ resources, placement: chosen }).outcome.columns.map(({ name, weight }) => [name, weight]),
  )

test('only the number changes', () => {
  const resources = `# Ours.\n${asYaml(placement(exactly(addOn(2)))).replace('weight: 2', 'weight:   2 # tuned')}`
  expect(withWeight({ resources, prioritizer: 'AddOn/usage/headroom', weight: -3 })).toBe(
    resources.replace('2 # tuned', '-3 # tuned'),
  )
})

test('for an add-on listed twice, the weight is the sum', () => {
  const resources = asYaml(placement(exactly(addOn(10), addOn(1))))
  expect(withWeight({ resources, prioritizer: 'AddOn/usage/headroom', weight: 14 })).toBe(
    asYaml(placement(exactly(addOn(10), addOn(4)))),
  )
})

test('only the chosen Placement changes', () => {
  const resources = asYaml(placement({}, 'first'), placement({}, 'second'))
  const changed = withWeight({ resources, placement: 'shop/second', prioritizer: 'Steady', weight: 5 })
  expect([weightsIn(changed).Steady, weightsIn(changed, 'shop/second').Steady]).toEqual([1, 5])
})
