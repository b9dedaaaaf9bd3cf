export function customization(scripts: Record<string, string>, { name = 'gadget', kind = 'Gadget' } = {}) {
  const fields = Object.entries(scripts).map(
    ([field, script]) => `    ${field}:\n      luaScript: |\n${script.replace(/^/gm, '        ')}\n`,
  )
  return `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: ${name}
spec:
  target:
    apiVersion: example.io/v1
    kind: ${kind}
  customizations:
${fields.join('')}`
}

export const object = (rest: string, { name = 'one', kind = 'Gadget' } = {}) =>
  `apiVersion: example.io/v1\nkind: ${kind}\nmetadata:\n  name: ${name}\n${rest}\n`

export const health = (body: string) => `function InterpretHealth(obj)\n  ${body}\nend`

export const gadgetSize = customization({
  replicaResource: 'function GetReplicas(obj)\n  return obj.spec.size\nend',
})
