// Finds a customization whose target is a version that the given CRD does not serve.
// Karmada matches `apiVersion` exactly, so no object ever reaches the scripts.
//
//   target: { apiVersion: example.io/v1alpha1, kind: Widget }    # and the CRD serves only v1
import { servedFor, type TypeMeta } from '../../crd/target-schema.ts'
import { operationNames } from '../../karmada/operations.ts'
import { listedAsCode } from '../../text/words.ts'
import type { Lint } from '../rule.ts'

const nameOf = ({ apiVersion, kind }: TypeMeta): string => `${apiVersion} ${kind}`
const versionOf = (apiVersion: string): string | undefined => apiVersion.split('/').at(-1)

export const neverRuns: Lint = {
  id: 'never-runs',
  title: 'No object has the target’s version',
  lesson:
    'Karmada matches `apiVersion` and `kind` exactly, and says nothing about a customization that matches no object.',
  *find(source, { context: { crd, draft }, target }) {
    const served = servedFor(crd, target)
    const isFirstScript = source.operation === operationNames.find((operation) => draft.scripts[operation])
    if (!isFirstScript || served.length === 0 || served.some((each) => nameOf(each) === nameOf(target)))
      return
    // Another group may have a CRD of its own, which was not given.
    const isOtherGroup = served.some(
      ({ apiVersion, kind }) =>
        versionOf(apiVersion) === versionOf(target.apiVersion) && kind === target.kind,
    )
    yield {
      range: source.rangeFor(undefined),
      severity: isOtherGroup ? 'info' : 'warning',
      message: `No object of the CRD reaches these scripts: the target is \`${nameOf(target)}\`, but it serves only ${listedAsCode(served.map(nameOf))}.`,
    }
  },
}
