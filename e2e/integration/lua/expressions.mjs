// Expressions of the kind that customizations hold, by the type of their value. `maybe` is any scalar, or nil.

/** What every generated program is given. Maps that a program walks have one key, as Go's order is random. */
export const observed = JSON.stringify({
  apiVersion: 'example.io/v1',
  kind: 'Widget',
  metadata: { name: 'web', namespace: 'shop', labels: { app: 'web' }, annotations: { weight: '7' } },
  spec: { replicas: 3, paused: false, surge: -2, ports: [80, 443, 8080], template: { size: 5 } },
  status: { phase: 'Running', ready: 2, failed: 0, healthy: true },
})

const some = (scope, type, write) => scope.variable(type) ?? write()
const operand = (scope, type) => {
  const text = expression(scope.deeper(), type)
  return text.includes(' ') || text.startsWith('-') ? `(${text})` : text
}

const leaves = {
  number: (scope) =>
    scope.pick([
      ...['0', '1', '2', '3', '10', '-1', '-6', '0.5'],
      ...['obj.spec.replicas', 'obj.spec.surge', 'obj.status.ready', 'obj.status.failed', '#obj.spec.ports'],
    ]),
  text: (scope) => scope.pick(['""', '"Ready"', '"a-b"', '"12"', 'obj.status.phase', 'obj.metadata.name']),
  flag: (scope) => scope.pick(['true', 'false', 'obj.spec.paused', 'obj.status.healthy']),
  maybe: (scope) =>
    scope.pick([
      'nil',
      'obj.status.reason',
      'obj.status.ready',
      'obj.spec.paused',
      'obj.metadata.labels.tier',
    ]),
  list: (scope) => scope.pick(['{}', '{ 3, 1, 2 }', 'obj.spec.ports']),
  map: (scope) => scope.pick(['{}', '{ size = 4 }', 'obj.spec.template']),
}

const guarded = (scope) =>
  scope.pick([
    'obj.status and obj.status.ready',
    'obj.status.last and obj.status.last.code',
    'obj.spec.template and obj.spec.template.size',
    'obj.spec.paused and obj.spec.replicas',
  ])

const scalar = (scope) => operand(scope, scope.pick(['number', 'text', 'flag', 'maybe', 'maybe']))

/** Each is given `of(type)`, which writes an operand. */
const forms = {
  number: [
    (of, scope) => `${of('number')} ${scope.pick(['+', '+', '-', '*', '%'])} ${of('number')}`,
    (of) => `${of('number')} / ${of('number')}`,
    (of) => `-${of('number')}`,
    (of, scope) => `math.${scope.pick(['max', 'min'])}(${of('number')}, ${of('number')})`,
    (of, scope) => `math.floor(${scope.chance(0.1) ? 'obj.metadata.annotations.weight' : of('number')})`,
    (of) => `tonumber(${of('maybe')}) or ${of('number')}`,
    (of) => `${of('flag')} and ${of('number')} or ${of('number')}`,
    (of, scope) => `${guarded(scope)} or ${of('number')}`,
    (of, scope) => `${some(scope, 'map', () => 'obj.spec.template')}.size or ${of('number')}`,
    (of) => `#${of('list')}`,
    (of, scope) => scope.call(of) ?? of('number'),
  ],
  text: [
    (of) => `${of('text')} .. "/" .. ${of('number')}`,
    (_, scope) => `tostring(${scalar(scope)})`,
    (of) => `string.lower(${of('text')})`,
    (_, scope) => `${some(scope, 'text', () => 'obj.status.phase')}:sub(1, 3)`,
    (of) => `string.format("%s=%.1f", ${of('text')}, ${of('number')})`,
    (of) => `string.match(${of('text')}, "%a+") or ${of('text')}`,
    (of) => `${of('flag')} and ${of('text')} or ${of('text')}`,
  ],
  flag: [
    (of, scope) => `${of('number')} ${scope.pick(['<', '<=', '>', '>=', '==', '~='])} ${of('number')}`,
    (of) => `${of('text')} == ${of('text')}`,
    (of, scope) => `${of('maybe')} ${scope.pick(['==', '~='])} nil`,
    (_, scope) => `${some(scope, 'maybe', () => 'obj.status')} ${scope.pick(['==', '~='])} nil`,
    (of) => `not ${of('maybe')}`,
    (of, scope) => `${of('flag')} ${scope.pick(['and', 'or'])} ${of('flag')}`,
    (of) => `next(${of('map')}) == nil`,
  ],
  maybe: [
    (_, scope) => guarded(scope),
    (of, scope) => `${guarded(scope)} or ${of('maybe')}`,
    (_, scope) => `${scalar(scope)} ${scope.pick(['and', 'or'])} ${scalar(scope)}`,
    (_, scope) => `${scalar(scope)} and ${scalar(scope)} or ${scalar(scope)}`,
    (of) => `${of('maybe')} or nil`,
    (of, scope) => `${some(scope, 'list', () => 'obj.spec.ports')}[${of('number')}]`,
    (_, scope) => scalar(scope),
  ],
  list: [(of) => `{ ${of('number')}, ${of('number')} }`, (of) => `obj.status.sizes or ${of('list')}`],
  map: [
    (of) => `{ size = ${of('number')}, note = ${of('maybe')} }`,
    (of) => `obj.status.last or ${of('map')}`,
  ],
}

export function expression(scope, type) {
  if (scope.depth > 2 || scope.chance(0.3 + 0.25 * scope.depth))
    return (scope.chance(0.6) && scope.variable(type)) || leaves[type](scope)
  return scope.pick(forms[type])((wanted) => operand(scope, wanted), scope)
}
