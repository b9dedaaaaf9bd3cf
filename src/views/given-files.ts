import { parseCase } from '../karmada/cases/parse.ts'
import { readCase } from '../karmada/cases/read.ts'
import { strayCase } from '../karmada/cases/stray.ts'
import type { Target, TestCase } from '../karmada/model.ts'
import { targetMismatch } from '../karmada/target.ts'
import { readDocuments } from '../kube/documents.ts'
import { type Role, readInput } from '../kube/input.ts'
import { type JsonObject, textAt } from '../kube/json.ts'
import { mapAt } from '../kube/objects.ts'
import type { Diagnostic, Unchecked } from '../text/diagnostic.ts'
import { accountOf } from '../text/verdict.ts'

/** What the library's calls take beside the customizations. Each but `release` is the text of a YAML or JSON file. */
export interface GivenFiles {
  /** Live objects of the target kind. */
  samples?: string
  /** The target's CustomResourceDefinition. */
  crd?: string
  /** Test cases in Karmada's format. */
  cases?: string
  /** Karmada's bundled customizations, which answer the operations that have no script. */
  bundled?: string
  /** Such as `1.12`. Absent: the newest. */
  release?: string
}

export const crdRole: Role = {
  kinds: ['CustomResourceDefinition'],
  group: 'apiextensions.k8s.io',
  named: true,
}

/** Without `targets`, an object of any kind is a sample. */
export const sampleRole = (targets?: readonly Target[]): Role => ({
  is: (value) =>
    textAt(value, 'kind') !== '' &&
    (targets?.some((target) => !targetMismatch(target, mapAt(value))) ?? true),
})

export function readGiven(
  given: GivenFiles,
  targets?: readonly Target[],
): {
  objects: JsonObject[]
  cases: TestCase[]
  faults: (Diagnostic & { path: string })[]
  notChecked: (Unchecked & { path: string })[]
} {
  const samples = readInput(given.samples ?? '', { objects: sampleRole(targets) })
  const crd = readInput(given.crd ?? '', { crds: crdRole })
  const { documents, diagnostics } = readDocuments(given.cases ?? '')
  const cases = documents.map(readCase)
  const strays = documents.flatMap((document) => {
    const { parsed } = parseCase(document)
    return parsed && targets ? (strayCase({ ...parsed, document }, targets) ?? []) : []
  })
  const { findings, notChecked } = accountOf({
    samples: { ...samples, notChecked: samples.notChecked.map((gap) => ({ ...gap, id: 'sample-unused' })) },
    crd,
    cases: {
      diagnostics: [...diagnostics, ...cases.flatMap((each) => each.diagnostics)],
      notChecked: strays,
    },
  })
  return {
    objects: samples.used.objects.map(({ value }) => mapAt(value)),
    cases: cases.flatMap(({ testCase }) => testCase ?? []),
    faults: findings,
    notChecked,
  }
}
