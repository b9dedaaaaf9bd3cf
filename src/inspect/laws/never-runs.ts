// Finds a customization whose target is a version that the given CRD does not serve.
// Karmada matches `apiVersion` exactly, so no object ever reaches the scripts.
//
//   target: { apiVersion: example.io/v1alpha1, kind: Widget }    # and the CRD serves only v1
import { servedFor } from '../../crd/target-schema.ts'
import { operationNames } from '../../karmada/operations.ts'
import { listedAsCode } from '../../text/words.ts'
import type { Lint } from '../rule.ts'

export const neverRuns: Lint = {
  id: 'never-runs',
  title: 'No object has the target’s version',
  lesson:
    'Karmada matches `apiVersion` and `kind` exactly, and says nothing about a customization that matches no object.',
  *find(source, { context: { crd, draft }, target }) {
    const served = servedFor(crd, target).map(({ apiVersion, kind }) => `${apiVersion} ${kind}`)
    const own = `${target.apiVersion} ${target.kind}`
    const isFirstScript = source.operation === operationNames.find((operation) => draft.scripts[operation])
    if (!isFirstScript || served.length === 0 || served.includes(own)) return
    yield {
      range: source.rangeFor(undefined),
      message: `None of these scripts ever runs: the target is \`${own}\`, but the CRD serves only ${listedAsCode(served)}.`,
    }
  },
}
