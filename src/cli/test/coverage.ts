import { positionInFile } from '../../karmada/customization/read.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { createKarmadaVm, runScript } from '../../karmada/run.ts'
import type { Filed } from '../read/inputs.ts'
import { oneLine } from '../terminal.ts'
import type { RanSuite } from './report.ts'
import { serversOf } from './run-suite.ts'

/** By file, then by its lines that can run: how many cases ran the line. */
export type LineHits = Map<string, Map<number, number>>

/** Tracing is slow, so it is a second run of the cases, which only those who ask for it pay for. */
function hitsInScript(suite: RanSuite, owner: Filed, operation: Operation): Map<number, number> {
  const script = owner.scripts[operation] ?? ''
  const { trace } = runScript(operation, script, {}, { coverage: true, maxSteps: 1 })
  const hits = new Map(trace?.runnable.map((line) => [line, 0]))
  const options = { vm: createKarmadaVm(suite.release), release: suite.release, coverage: true }
  for (const { testCase, status } of suite.results) {
    if (
      status === 'not run' ||
      testCase.operation !== operation ||
      !serversOf(testCase, suite).includes(owner)
    )
      continue
    for (const line of runScript(operation, script, testCase.args, options).trace?.ran ?? []) {
      hits.set(line, (hits.get(line) ?? 0) + 1)
    }
  }
  return hits
}

export function lineHitsOf(suites: RanSuite[]): LineHits {
  const files: LineHits = new Map()
  for (const suite of suites) {
    for (const owner of suite.customizations) {
      const inFile = files.get(owner.path) ?? new Map<number, number>()
      files.set(owner.path, inFile)
      for (const operation of operationNames.filter((name) => owner.scripts[name])) {
        const lines = owner.scripts[operation]?.split('\n') ?? []
        for (const [line, hits] of hitsInScript(suite, owner, operation)) {
          const column = (lines[line - 1]?.search(/\S|$/) ?? 0) + 1
          const place = positionInFile(owner, operation, { line, column }).line
          // A quoted script has many lines on one of the file, which counts only if they all ran.
          inFile.set(place, Math.min(inFile.get(place) ?? hits, hits))
        }
      }
    }
  }
  return files
}

const inOrder = (hits: Map<number, number>): [line: number, hits: number][] =>
  [...hits].sort(([a], [b]) => a - b)

/** Such as `3, 7-9`. Lines that cannot run do not break a stretch. */
function missedIn(hits: Map<number, number>): string {
  const stretches: number[][] = [[]]
  for (const [line, count] of inOrder(hits)) {
    if (count === 0) stretches.at(-1)?.push(line)
    else stretches.push([])
  }
  return stretches
    .flatMap((lines) => (lines.length > 1 ? `${lines[0]}-${lines.at(-1)}` : lines.map(String)))
    .join(', ')
}

function share(counts: number[]): string {
  const ran = counts.filter(Boolean).length
  return `${ran} of ${counts.length} lines ran (${Math.floor((100 * ran) / (counts.length || 1))}%)`
}

export function coverageAsText(files: LineHits): string {
  const lines = [...files].map(([path, hits]) => {
    const missed = missedIn(hits)
    return `${oneLine(path)}: ${share([...hits.values()])}${missed && `; not run: ${missed}`}\n`
  })
  const all = [...files.values()].flatMap((hits) => [...hits.values()])
  return lines.join('') + (files.size > 1 ? `In all, ${share(all)}\n` : '')
}

export const coverageAsLcov = (files: LineHits): string =>
  [...files]
    .flatMap(([path, hits]) => [
      `SF:${oneLine(path)}`,
      ...inOrder(hits).map(([line, count]) => `DA:${line},${count}`),
      `LF:${hits.size}`,
      `LH:${[...hits.values()].filter(Boolean).length}`,
      'end_of_record',
    ])
    .map((line) => `${line}\n`)
    .join('')
