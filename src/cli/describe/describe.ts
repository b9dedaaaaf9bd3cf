import { exitStatus, verdictOf } from '../../text/verdict.ts'
import { describeDrafts } from '../../views/describe/request.ts'
import { CommandError, type Host } from '../host.ts'
import { customizationsIn } from '../read/customizations.ts'
import { formatLocated } from '../read/files.ts'
import { readManifests } from '../read/manifests.ts'
import { findFiles } from '../read/project.ts'
import { type ReviewFlags, readReviewInputs } from '../read/review-inputs.ts'
import { asJson, asMarkdown, asText } from './report.ts'

const formats = { text: asText, json: asJson, markdown: asMarkdown }

export async function describe(
  paths: string[],
  flags: ReviewFlags & { format: keyof typeof formats },
  host: Host,
): Promise<number> {
  const manifests = await readManifests(await findFiles(paths, host))
  const { request, errors, warnings, gaps } = await readReviewInputs(manifests, flags, host)
  const drafts = customizationsIn(manifests, errors)
  host.stderr.write(formatLocated([...errors, ...warnings]))
  if (errors.length > 0) throw new CommandError('nothing was described, because a file cannot be read')
  if (drafts.length === 0)
    throw new CommandError(`found no ResourceInterpreterCustomization in ${paths.join(', ')}`)

  const cases = request.files.flatMap((file) => file.cases)
  const descriptions = await describeDrafts(drafts, { ...request, cases, onProgress: host.progress })
  host.stdout.write(formats[flags.format]({ descriptions, gaps }))
  const notChecked = [...gaps, ...descriptions.flatMap((each) => each.notChecked)]
  const isBlank = descriptions.some((each) => each.rows.length === 0 && each.notChecked.length > 0)
  return isBlank ? 2 : exitStatus(verdictOf({ findings: [], notChecked }))
}
