import {
  addQuantities,
  approximateFloat,
  asInt64,
  compareQuantities,
  newQuantity,
  parseQuantity,
  type Quantity,
  quantitySign,
  subtractQuantities,
} from '../../kube/quantity.ts'
import { type Definition, define, needing } from '../overloads.ts'
import { NotChecked } from '../problems.ts'
import { needs } from '../releases.ts'
import { CelError, NO_OVERLOAD, Opaque, type Value } from '../runtime/values.ts'
import { comparisons } from './comparisons.ts'

class QuantityValue extends Opaque<Quantity> {
  constructor(
    quantity: Quantity,
    private readonly isComputed = false,
  ) {
    super('kubernetes.Quantity', quantity, (a, b) => compareQuantities(a, b) === 0)
  }

  /** In the server a sum is of another Go type, which `==` does not know on its right. */
  override equals(other: Value): boolean | CelError {
    return other instanceof QuantityValue && other.isComputed ? NO_OVERLOAD : super.equals(other)
  }
}

const arithmetic = (name: string, combine: (a: Quantity, b: Quantity) => Quantity): Definition =>
  define(
    [`Quantity.${name}(Quantity): Quantity`, `Quantity.${name}(int): Quantity`],
    (a: QuantityValue, b: QuantityValue | bigint) => {
      const operand = typeof b === 'bigint' ? newQuantity(b, 'DecimalExponent') : b.content
      return new QuantityValue(combine(a.content, operand), true)
    },
  )

function parse(text: string): ReturnType<typeof parseQuantity> {
  const quantity = parseQuantity(text)
  if ('error' in quantity && quantity.isOverLimit) throw new NotChecked(quantity.error)
  return quantity
}

export const quantities = (): Definition[] =>
  needing(needs.quantity, [
    define('quantity(string): Quantity', (text: string) => {
      const quantity = parse(text)
      return 'error' in quantity ? new CelError(quantity.error) : new QuantityValue(quantity)
    }),
    define('isQuantity(string): bool', (text: string) => !('error' in parse(text))),
    define('sign(Quantity): int', ({ content }: QuantityValue) => BigInt(quantitySign(content))),
    define('Quantity.asApproximateFloat(): double', ({ content }: QuantityValue) =>
      approximateFloat(content),
    ),
    define('Quantity.isInteger(): bool', ({ content }: QuantityValue) => asInt64(content) !== undefined),
    define(
      'Quantity.asInteger(): int',
      ({ content }: QuantityValue) => asInt64(content) ?? new CelError('cannot convert value to integer'),
    ),
    arithmetic('add', addQuantities),
    arithmetic('sub', subtractQuantities),
    ...comparisons('Quantity', compareQuantities),
  ])
