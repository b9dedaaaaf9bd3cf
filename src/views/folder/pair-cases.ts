import type { TestCase } from '../../karmada/model.ts'

type Mark = (testCase: TestCase) => unknown

const byName: Mark[] = [
  ({ operation, name, samples, expected }) => [operation, name, samples, expected],
  ({ operation, name, source }) => [operation, name, source?.file],
  ({ operation, name }) => [operation, name],
]

/** A case has no id. These tell that two versions are of one case, the surest first. */
const marks: Mark[] = [({ source }) => source, ...byName, ({ operation, samples }) => [operation, samples]]

function pair(earlier: readonly TestCase[], later: readonly TestCase[], by: Mark[]): Map<TestCase, TestCase> {
  const pairs = new Map<TestCase, TestCase>()
  const free = new Set(later)
  for (const mark of by) {
    const marked = new Map<string | undefined, TestCase[]>()
    for (const each of free) {
      const key = JSON.stringify(mark(each))
      if (key) marked.set(key, [...(marked.get(key) ?? []), each])
    }
    for (const each of earlier.filter((one) => !pairs.has(one))) {
      const found = marked.get(JSON.stringify(mark(each)))?.shift()
      if (found && free.delete(found)) pairs.set(each, found)
    }
  }
  return pairs
}

/** One case in the three versions of a merge. It is absent from those that lack it. */
export interface CaseVersions {
  base?: TestCase
  mine?: TestCase
  disk?: TestCase
}

/** In the order on disk, followed by the cases that only the user has. */
export function pairCases(
  base: readonly TestCase[],
  mine: readonly TestCase[],
  disk: readonly TestCase[],
): CaseVersions[] {
  const [inMine, onDisk] = [pair(base, mine, marks), pair(base, disk, marks)]
  const added = (cases: readonly TestCase[], pairs: Map<TestCase, TestCase>): TestCase[] => {
    const old = new Set(pairs.values())
    return cases.filter((each) => !old.has(each))
  }
  const [newHere, newOnDisk] = [added(mine, inMine), added(disk, onDisk)]
  const newOnBoth = pair(newOnDisk, newHere, byName)
  const all: CaseVersions[] = [
    ...base.map((each) => ({ base: each, mine: inMine.get(each), disk: onDisk.get(each) })),
    ...newOnDisk.map((each) => ({ mine: newOnBoth.get(each), disk: each })),
    ...added(newHere, newOnBoth).map((each) => ({ mine: each })),
  ]
  const places = new Map<TestCase | undefined, number>(disk.map((each, index) => [each, index]))
  const placeOf = (versions: CaseVersions): number => places.get(versions.disk) ?? disk.length
  return all.sort((a, b) => placeOf(a) - placeOf(b))
}
