import { readCase } from '../karmada/cases/read.ts'
import { strayCase } from '../karmada/cases/stray.ts'
import { toDraft } from '../karmada/customization/read.ts'
import { servers } from '../karmada/customization/serving.ts'
import { operationNames } from '../karmada/operations.ts'
import { targetMismatch, targetOf } from '../karmada/target.ts'
import { toYaml } from '../kube/to-yaml.ts'
import { counted } from '../text/words.ts'
import { packLink } from '../workspace/link.ts'
import { blankWorkspaces } from '../workspace/workspace.ts'
import type { InputFlags } from './flags.ts'
import { CommandError, type Host } from './host.ts'
import { type FiledCase, findCaseFiles, readCaseFiles, targetOfCase, unusedCases } from './read/case-files.ts'
import { formatDiagnostic, formatLocated, STDIN } from './read/files.ts'
import { customizationsIn, type Filed, objectIn, readInputFiles, statusItemsIn } from './read/inputs.ts'
import { findFiles } from './read/project.ts'
import { oneLine } from './terminal.ts'

const MAX_WARNINGS = 10

interface LinkFlags extends InputFlags {
  base: string
  cases?: string
}

export function checkBase(base: string): void {
  if (/^https?:\/\//i.test(base) && URL.canParse(base)) return
  throw new CommandError(`--base must be the playground's http or https address, not "${base}"`)
}

/** The cases of its kind, from `--cases` or else from the `testdata` beside its file. */
async function casesOf({ path, target }: Filed, flags: LinkFlags, host: Host): Promise<FiledCase[]> {
  const beside = path === STDIN ? [] : await findFiles([path], host)
  const read = await readCaseFiles(
    flags.cases === undefined
      ? beside.flatMap((file) => file.caseFiles())
      : await findCaseFiles(flags.cases, host),
  )
  host.stderr.write(formatLocated(read.warnings.slice(0, MAX_WARNINGS)))
  const strays = read.cases.map((each) => strayCase(each, [target]))
  const left = [
    ...unusedCases(read),
    ...read.cases.flatMap(({ path }, i) => (strays[i] ? { ...strays[i], path } : [])),
  ]
  for (const gap of left.slice(0, MAX_WARNINGS))
    host.stderr.write(
      formatDiagnostic(gap.path, {
        ...gap,
        severity: 'warning',
        message: `Left out of the link. ${gap.message}`,
      }),
    )
  return read.cases.filter((_, i) => !strays[i])
}

export async function link(flags: LinkFlags, host: Host): Promise<void> {
  checkBase(flags.base)
  const files = await readInputFiles(flags, host)
  const customizations = customizationsIn(files.customizations, host)
  const desired = objectIn(files.desired, 'desired', host)
  const observed = objectIn(files.observed, 'observed', host)
  const items = statusItemsIn(files.status, host)
  const object = (desired ?? observed)?.object

  // The link opens the one that `interpret` would run with these flags. Any others go in as installed.
  const wanted = flags.operation ? [flags.operation] : operationNames
  const serving = object
    ? wanted.flatMap((operation) => servers(customizations, targetOf(object), operation))
    : []
  const scripted = customizations.filter(({ scripts }) => wanted.some((operation) => scripts[operation]))
  const shown = serving[0] ?? scripted[0] ?? customizations[0]
  if (!shown) throw new CommandError('the files of -f hold no ResourceInterpreterCustomization')
  const others = customizations.filter((customization) => customization !== shown)
  if (others.length > 0) {
    host.stderr.write(
      `The link opens ${oneLine(shown.name)}, and lists ${others.length} more as installed.\n`,
    )
  }
  const mismatch = object && targetMismatch(shown.target, object)
  if (mismatch) host.stderr.write(`warning: ${oneLine(mismatch.message)}\n`)
  const cases = await casesOf(shown, flags, host)
  if (cases.length > 0) host.stderr.write(`The link holds ${counted(cases.length, 'test case')}.\n`)
  if (
    [desired?.object, observed?.object, ...cases.map(targetOfCase)].some((each) => each?.kind === 'Secret')
  ) {
    host.stderr.write('warning: an input is a Secret, and anyone with the link can read it.\n')
  }

  const [statusFile, ...moreStatusFiles] = files.status ?? []
  const isTypedStatus = statusFile && moreStatusFiles.length === 0 && items?.length
  const isPair = flags.operation === 'Retain'
  const operation =
    flags.operation ?? operationNames.find((name) => shown.scripts[name]) ?? blankWorkspaces.karmada.operation
  const testCases = cases.flatMap(({ document }) => readCase(document).testCase ?? [])
  const given = {
    // karmadactl takes a lone object from either flag, while the playground has a pane for each.
    desired: (isPair ? desired : (desired ?? observed))?.text ?? '',
    observed: (isPair ? observed : (observed ?? desired))?.text ?? '',
    status: isTypedStatus ? statusFile.text : items ? toYaml(items) : '',
    replicas: flags.desiredReplica ?? 0,
  }
  const firstCase = object ? undefined : testCases.find((each) => each.operation === operation)
  const packed = await packLink({
    ...blankWorkspaces.karmada,
    draft: toDraft(shown),
    operation,
    samples: firstCase?.samples ?? given,
    cases: testCases,
    installed: others.map(({ document }) => toYaml(document.value)).join('---\n'),
  })
  if ('error' in packed) throw new CommandError(packed.error)
  host.stdout.write(`${new URL(packed.fragment, flags.base).href}\n`)
}
