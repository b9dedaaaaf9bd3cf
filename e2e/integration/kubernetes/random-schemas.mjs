// Seeded schemas, and values that mostly fit them.

export function randomFrom(seed) {
  let state = seed
  const next = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0
    return state / 2 ** 32
  }
  const upTo = (most) => Math.floor(next() * (most + 1))
  const pick = (choices) => choices[upTo(choices.length - 1)]
  const chance = (share) => next() < share
  return { upTo, pick, chance, some: (choices, share) => choices.filter(() => chance(share)) }
}

const NAMES = ['a', 'b', 'c', 'size', 'x-y', 'a.b', 'namespace']
const FORMATS = {
  'date-time': ['2026-03-10T12:00:00Z', '2026-03-10T12:00:00.5+02:00', '2026-03-10'],
  date: ['2026-03-10', '2024-02-29', '2026-02-29'],
  duration: ['1h', '90s', 'soon'],
  byte: ['YQ==', 'YWJj', '***'],
  ipv4: ['10.0.0.1', '0.0.0.0', '10.0.0'],
  hostname: ['example.com', 'a', '-a'],
  uuid: ['00000000-0000-4000-8000-000000000000', 'ABCDEF00-0000-1000-8000-000000000000', '0'],
}
const TEXTS = [
  'a',
  'a',
  'ab',
  'b',
  'abc',
  '',
  'A',
  'é😀',
  '1Gi',
  '500m',
  '10.0.0.1',
  '1.2.3',
  'a,b',
  '7',
  '<a>',
]
const KEYWORDS = {
  string: [
    { minLength: 1 },
    { pattern: '^[a-z]*$' },
    { pattern: '[ab]' },
    { enum: ['a', 'b', 'ab'] },
    { not: { enum: ['b'] } },
  ],
  integer: [
    { minimum: 0 },
    { maximum: 9 },
    { minimum: 0, exclusiveMinimum: true },
    { multipleOf: 2 },
    { format: 'int32' },
    { enum: [1, 2, 4] },
    { anyOf: [{ maximum: 1 }, { minimum: 4 }] },
  ],
  number: [{ minimum: -0.5 }, { maximum: 2.5, exclusiveMaximum: true }, { multipleOf: 0.5 }],
  boolean: [],
}

function scalarSchema({ pick, chance, some, upTo }) {
  if (chance(0.08)) return { 'x-kubernetes-int-or-string': true }
  if (chance(0.15)) return { type: 'string', format: pick(Object.keys(FORMATS)), maxLength: 40 }
  const type = pick(['string', 'string', 'integer', 'integer', 'number', 'boolean'])
  const bound = type === 'string' && chance(0.95) ? { maxLength: 3 + upTo(20) } : {}
  return Object.assign({ type }, bound, ...some(KEYWORDS[type], 0.12))
}

export function objectSchema(random, depth) {
  const { some, chance, pick } = random
  const names = [...new Set([pick(NAMES), ...some(NAMES, 0.35)])]
  const properties = Object.fromEntries(names.map((name) => [name, anySchema(random, depth - 1)]))
  const branches = names.slice(0, 2).map((name) => ({ required: [name] }))
  return {
    type: 'object',
    properties,
    required: some(names, 0.3),
    ...(chance(0.06) && { [pick(['oneOf', 'anyOf', 'allOf'])]: branches }),
    ...(chance(0.05) && { 'x-kubernetes-preserve-unknown-fields': true }),
    ...(chance(0.05) && { minProperties: 1 }),
  }
}

function listSchema(random, depth) {
  const { chance, upTo } = random
  const list = {
    type: 'array',
    ...(chance(0.93) && { maxItems: 2 + upTo(8) }),
    ...(chance(0.1) && { minItems: 1 }),
  }
  if (chance(0.2)) return { ...list, items: scalarSchema(random), 'x-kubernetes-list-type': 'set' }
  if (chance(0.6)) return { ...list, items: anySchema(random, depth - 1) }
  const items = objectSchema(random, depth - 1)
  items.properties.name = { type: 'string', maxLength: 9 }
  items.required.push('name')
  return { ...list, items, 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] }
}

function anySchema(random, depth) {
  const { chance, pick, upTo } = random
  const map = () => ({
    type: 'object',
    maxProperties: 2 + upTo(5),
    additionalProperties: anySchema(random, depth - 1),
  })
  const makers = [
    () => objectSchema(random, depth),
    () => listSchema(random, depth),
    () => listSchema(random, depth),
    map,
  ]
  const schema = depth > 0 && chance(0.45) ? pick(makers)() : scalarSchema(random)
  if (chance(0.08)) schema.nullable = true
  if (chance(0.08)) schema.default = sampleOf(random, schema, 0)
  return schema
}

/** `slips` is the share of values that get the wrong type, a null or an unknown field. */
export function sampleOf(random, schema, slips) {
  const { pick, chance, upTo, some } = random
  const inner = (child) => sampleOf(random, child, slips)
  if (chance(slips)) return pick([null, null, 'x', 1, 1.5, true, [], {}])
  if (schema.nullable && chance(0.2)) return null
  if (schema.enum && !chance(slips * 3)) return pick(schema.enum)
  if (FORMATS[schema.format]) return FORMATS[schema.format][chance(slips * 3) ? 2 : upTo(1)]
  if (schema.type === 'array')
    return Array.from({ length: (schema.minItems ?? 0) + upTo(2) }, () => inner(schema.items))
  if (schema.additionalProperties)
    return Object.fromEntries(
      some(['a', 'b', 'k.1'], 0.5).map((key) => [key, inner(schema.additionalProperties)]),
    )
  if (schema.type === 'object') {
    const present = Object.entries(schema.properties).filter(([name]) =>
      chance(schema.required.includes(name) ? 1 - slips : 0.7),
    )
    return {
      ...Object.fromEntries(present.map(([name, child]) => [name, inner(child)])),
      ...(chance(slips * 3) && { extra: { a: 1 } }),
    }
  }
  const plain = !chance(slips * 10)
  const values = {
    string: plain ? TEXTS.slice(0, 3) : TEXTS,
    integer: plain ? [4, 4, 6] : [0, 1, 2, 3, -1, 10, 2 ** 40],
    number: plain ? [1, 1.5] : [0, 0.1, 2.5, -1, 1e9],
    boolean: [true, false],
  }
  return pick(values[schema.type] ?? [1, 3, '50%', 'a'])
}

/** A value after an edit: most of it stays, so that ratcheting and pairing come into play. */
export function edited(random, schema, value, slips) {
  if (!schema || random.chance(0.3)) return value
  if (value === null || typeof value !== 'object' || random.chance(0.1))
    return sampleOf(random, schema, slips)
  if (Array.isArray(value)) {
    const items = value.map((item) => edited(random, schema.items, item, slips))
    return random.chance(0.3) ? items.reverse() : items
  }
  const childOf = (key) => schema.properties?.[key] ?? schema.additionalProperties
  const kept = random.some(Object.entries(value), 0.95)
  return Object.fromEntries(kept.map(([key, member]) => [key, edited(random, childOf(key), member, slips)]))
}
