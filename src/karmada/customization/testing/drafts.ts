export const widget = { apiVersion: 'example.io/v1', kind: 'Widget' }

export const healthy = 'function InterpretHealth(obj)\n  return true\nend\n'

export const draftOf = (name, scripts = { InterpretHealth: healthy }, target = widget) => ({
  name,
  target,
  scripts,
})

/** A customization of Widget whose `customizations:` is on line 9, followed by `rules` as they are written. */
export const manifest = (rules, name = 'widget') => `apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: ${name}
spec:
  target:
    apiVersion: example.io/v1
    kind: Widget
  customizations:
${rules.replace(/^(?=.)/gm, '    ')}
`
