import { toDraft } from '../../karmada/customization/read.ts'
import { servers } from '../../karmada/customization/serving.ts'
import { noSamples } from '../../karmada/model.ts'
import { targetMismatch } from '../../karmada/target.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { exitStatus, verdictOf } from '../../text/verdict.ts'
import { compareFiles } from '../../views/compare/compare-files.ts'
import type { Difference } from '../../views/compare/comparison.ts'
import { packLink } from '../../workspace/link.ts'
import { blankWorkspaces } from '../../workspace/workspace.ts'
import { CommandError, type Host } from '../host.ts'
import { checkBase } from '../link.ts'
import { customizationsIn } from '../read/customizations.ts'
import { formatLocated } from '../read/files.ts'
import type { Filed } from '../read/inputs.ts'
import { type Manifests, readManifests } from '../read/manifests.ts'
import { findFiles } from '../read/project.ts'
import { type ReviewFlags, readReviewInputs } from '../read/review-inputs.ts'
import { compareMembers, statusOf } from '../render/member-diff.ts'
import { asMarkdown } from './markdown.ts'
import { asJson, asText, type DiffReport } from './report.ts'

const formats = { text: asText, json: asJson, markdown: asMarkdown }

interface DiffFlags extends ReviewFlags {
  format: keyof typeof formats
  base?: string
}

/** Opens the new script on the input. The old version goes in as installed, which the Behaviour tab offers. */
async function linkTo(
  { target, operation, input }: Difference,
  report: DiffReport,
  flags: DiffFlags,
): Promise<string | undefined> {
  const ofTarget = (version: Filed[]): Filed[] =>
    version.filter((each) => !targetMismatch(each.target, { ...target }))
  const shown = servers(report.after, target, operation)[0] ?? ofTarget(report.after)[0]
  const installed = ofTarget(report.before)
  const packed = await packLink({
    ...blankWorkspaces.karmada,
    draft: shown ? toDraft(shown) : { name: installed[0]?.name ?? '', target, scripts: {} },
    operation,
    samples: { ...noSamples, ...input },
    installed: installed.map(({ document }) => toYaml(document.value)).join('---\n'),
    release: flags.karmadaVersion,
  })
  return 'fragment' in packed ? new URL(packed.fragment, flags.base).href : undefined
}

/** Resolves to the exit code, as diff(1) has them: 0 for no difference, 1 for one, and 2 for trouble. */
export async function diff(oldPath: string, newPath: string, flags: DiffFlags, host: Host): Promise<number> {
  if (flags.base !== undefined) checkBase(flags.base)
  const old = await readManifests(await findFiles([oldPath], host))
  const current = await readManifests(await findFiles([newPath], host))
  const both: Manifests = {
    all: [...current.all, ...old.all],
    rules: [...current.rules, ...old.rules],
    crds: [...current.crds, ...old.crds],
    errors: [...current.errors, ...old.errors],
    gaps: [...current.gaps, ...old.gaps],
  }
  const { request, errors, warnings, gaps } = await readReviewInputs(both, flags, host)
  const [before, after] = [customizationsIn(old, errors), customizationsIn(current, errors)]
  // What an unreadable file holds would look added or removed.
  if (errors.length > 0) {
    host.stderr.write(formatLocated(errors))
    throw new CommandError('nothing was compared, because a file cannot be read')
  }
  const manifests = await compareMembers(old.all, current.all, request, host)
  if (before.length + after.length === 0 && !manifests) {
    throw new CommandError(`found no ResourceInterpreterCustomization or policy in ${oldPath} or ${newPath}`)
  }

  host.stderr.write(formatLocated(warnings))
  const cases = request.files.flatMap((file) => file.cases)
  const comparisons = await compareFiles({ ...request, before, after, cases, onProgress: host.progress })
  if ('error' in comparisons) throw new CommandError(comparisons.error)
  const report: DiffReport = { before, after, comparisons, manifests, gaps, links: new Map() }
  for (const difference of flags.base === undefined
    ? []
    : comparisons.flatMap(({ differences }) => differences)) {
    const link = await linkTo(difference, report, flags)
    if (link) report.links.set(difference, link)
  }
  host.stdout.write(formats[flags.format](report))
  const verdicts = comparisons.map(({ verdict }) => verdict)
  const ofManifests = manifests ? statusOf(manifests) : 0
  if (verdicts.includes('differs') || ofManifests === 1) return 1
  return verdicts.includes('unknown')
    ? 2
    : ofManifests || exitStatus(verdictOf({ findings: [], notChecked: gaps }))
}
