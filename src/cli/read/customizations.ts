import { readCustomizations } from '../../karmada/customization/read.ts'
import { isError } from '../../text/diagnostic.ts'
import type { Located } from './files.ts'
import type { Filed } from './inputs.ts'
import type { Manifests } from './manifests.ts'

/** Adds what cannot be read to `errors`. */
export function customizationsIn({ rules }: Manifests, errors: Located[]): Filed[] {
  return rules.flatMap(({ path, text }) => {
    const { customizations, diagnostics } = readCustomizations(text)
    for (const error of diagnostics.filter(isError)) errors.push({ ...error, path })
    return customizations.map((customization) => Object.assign(customization, { path }))
  })
}
