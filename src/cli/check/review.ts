import { oncePer } from '../../text/collections.ts'
import type { TextFile } from '../../text/diagnostic.ts'
import { type FilesRequest, reviewFiles } from '../../views/karmada/review-files.ts'
import { failedReview, type KeptJob } from '../../views/karmada/review-kept.ts'
import type { Review } from '../../views/review.ts'
import type { Host } from '../host.ts'
import type { Gap } from '../read/files.ts'
import { runTask } from '../tasks.ts'
import { reviewPoliciesIn } from './policies.ts'
import type { CheckReport } from './report.ts'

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

/** With `--all-kinds` any manifest might hold something to judge. What has been said of a line is not said again. */
async function unjudgedIn(files: TextFile[], said: Part[]): Promise<Part> {
  const { findings, notChecked } = (await import('../../views/unjudged.ts')).unjudged(files, true)
  const placeOf = ({ path, range }: Gap): string => `${path} ${range?.start.line}`
  const places = new Set(said.flatMap((part) => [...part.findings, ...part.notChecked]).map(placeOf))
  const isNew = (each: Gap): boolean => !places.has(placeOf(each))
  return { findings: findings.filter(isNew), notChecked: notChecked.filter(isNew) }
}

const reviewsOf = oncePer((_: FilesRequest) => new Map<string, Review>())

/** `--fix` reviews a file again after each round, and most of its customizations are then as they were. */
async function reviewChanged(jobs: KeptJob[], known: Map<string, Review>, host: Host): Promise<Review[]> {
  const keyOf = oncePer(({ draft, peers, cases, isBundled }: KeptJob) =>
    JSON.stringify([draft, peers, cases, isBundled]),
  )
  const changed = jobs.filter((job) => !known.has(keyOf(job)))
  const reviews = await runTask('review', changed, host, {
    noun: 'Checking customization',
    lost: failedReview,
  })
  for (const [index, job] of changed.entries()) known.set(keyOf(job), reviews[index] as Review)
  return jobs.map((job) => known.get(keyOf(job)) as Review)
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
    reviewAll: (jobs) => reviewChanged(jobs, reviewsOf(request), host),
  })
  const others = await reviewOtherKinds(files, allKinds)
  const parts: Part[] = [own, others, ...(allKinds ? [await unjudgedIn(files, [own, others])] : [])]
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
