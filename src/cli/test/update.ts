import { readFiledCase } from '../../karmada/cases/read.ts'
import { joinCases, writeCase } from '../../karmada/cases/write.ts'
import { readDocuments } from '../../kube/documents.ts'
import { counted } from '../../text/words.ts'
import type { Host } from '../host.ts'
import { oneLine } from '../terminal.ts'
import { rewriteFile } from '../write-file.ts'
import type { CaseResult } from './run-suite.ts'

/** Makes each differing result the expected one. An error is never accepted. Resolves to whether a file changed. */
export async function updateCases(results: CaseResult[], host: Host): Promise<boolean> {
  const differing = results.filter(({ accepted }) => accepted !== undefined)
  const files = new Map(differing.map(({ testCase }) => [testCase.path, testCase.file]))
  let hasChanged = false
  for (const [path, file] of files) {
    if (!file.isOnDisk) {
      host.stderr.write(`${oneLine(path)}: not updated, because it is not a file on disk.\n`)
      continue
    }
    const content = await file.read()
    const accepted = new Map(
      differing
        .filter(({ testCase }) => testCase.path === path)
        .map((each) => [each.testCase.index, each.accepted]),
    )
    const documents = readDocuments(content.text).documents.map((document, index) => {
      const expected = accepted.get(index)
      const testCase = expected !== undefined && readFiledCase(document, path).testCase
      return testCase ? writeCase({ ...testCase, expected }) : document.asSaved
    })
    rewriteFile(content, joinCases(documents), host)
    host.stderr.write(`${oneLine(path)}: updated ${counted(accepted.size, 'case')}\n`)
    hasChanged = true
  }
  return hasChanged
}
