import { readCase } from '../karmada/cases/read.ts'
import type { TestCase } from '../karmada/model.ts'
import { readDocuments } from '../kube/documents.ts'
import { isObject, type JsonObject } from '../kube/json.ts'
import type { Diagnostic } from '../text/diagnostic.ts'

/** What the library's `review` and `compare` take beside the customizations. Each but `release` is the text of a YAML or JSON file. */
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

export function readGiven({ samples, crd, cases }: GivenFiles): {
  objects: JsonObject[]
  cases: TestCase[]
  faults: (Diagnostic & { path: string })[]
} {
  const read = {
    samples: readDocuments(samples ?? '', { unwrapLists: true }),
    crd: readDocuments(crd ?? ''),
    cases: readDocuments(cases ?? ''),
  }
  const readCases = read.cases.documents.map(readCase)
  return {
    objects: read.samples.documents.map(({ value }) => value).filter(isObject),
    cases: readCases.flatMap(({ testCase }) => testCase ?? []),
    faults: [...Object.entries(read), ...readCases.map((each) => ['cases', each] as const)].flatMap(
      ([path, { diagnostics }]) => diagnostics.map((diagnostic) => ({ ...diagnostic, path })),
    ),
  }
}
