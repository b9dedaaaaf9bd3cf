import { readDocuments } from '../../kube/documents.ts'
import { isError, type TextFile } from '../../text/diagnostic.ts'
import { type FilesRequest, reviewFiles } from '../../views/karmada/review-files.ts'
import type { Host } from '../host.ts'
import type { Located } from '../read/files.ts'
import { reviewPoliciesIn } from './policies.ts'
import type { CheckReport } from './report.ts'
import { reviewer } from './threads.ts'

type Part = Pick<CheckReport, 'findings' | 'notChecked' | 'otherKinds'>

/** CEL is large, and is loaded only if there is a rule to judge. */
async function reviewOtherKinds(files: TextFile[], isAsked: boolean): Promise<Part> {
  if (!isAsked && !files.some(({ text }) => text.includes('x-kubernetes-validations'))) {
    return { findings: [], notChecked: [] }
  }
  const { reviewAllKinds, reviewCrdRules } = await import('../../views/all-kinds.ts')
  if (!isAsked) {
    return {
      findings: reviewCrdRules(files).findings.map((each) => ({ ...each, isAdvice: true })),
      notChecked: [],
    }
  }
  const { findings, notChecked, ...otherKinds } = reviewAllKinds(files)
  return { findings, notChecked, otherKinds }
}

/** With `--all-kinds` any manifest might hold something to judge, so none is passed over in silence. */
function unreadManifests(files: TextFile[]): Part {
  const faults = files.flatMap(({ path, text }): (Located & { isJudged: boolean })[] => {
    const error = readDocuments(text).diagnostics.find(isError)
    return error ? [{ ...error, path, isJudged: /\b(CustomResourceDefinition|Placement)\b/.test(text) }] : []
  })
  return { findings: faults.filter(({ isJudged }) => isJudged), notChecked: faults }
}

/** Reviews `files`. Those that `request` lists are the ones that hold customizations. */
export async function reviewTexts(
  files: TextFile[],
  request: FilesRequest,
  allKinds: boolean,
  host: Host,
): Promise<CheckReport> {
  const casesBeside = new Map(request.files.map(({ path, cases }) => [path, cases]))
  const { customizations, ...own } = await reviewFiles({
    ...request,
    files: files.flatMap((file) => {
      const cases = casesBeside.get(file.path)
      return cases ? { ...file, cases } : []
    }),
    folder: host.cwd,
    reviewAll: reviewer(host),
  })
  const others = await reviewOtherKinds(files, allKinds)
  const parts = [
    own,
    others,
    unreadManifests(allKinds ? files.filter(({ path }) => !casesBeside.has(path)) : []),
  ]
  const known = parts.flatMap(({ findings }) => findings)
  const { policies, ...ofPolicies } = await reviewPoliciesIn(
    files,
    { ...request, isAsked: allKinds, known },
    host,
  )
  parts.push(ofPolicies)
  return {
    customizations,
    otherKinds: others.otherKinds && { ...others.otherKinds, ...(policies > 0 && { policies }) },
    findings: parts.flatMap(({ findings }) => findings),
    notChecked: parts.flatMap(({ notChecked }) => notChecked),
  }
}
