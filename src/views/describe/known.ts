import { targetSchema } from '../../crd/target-schema.ts'
import type { Context } from '../../karmada/context.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import type { Target, TestCase } from '../../karmada/model.ts'
import { readRelease } from '../../karmada/releases.ts'
import { targetMismatch } from '../../karmada/target.ts'
import type { JsonObject } from '../../kube/json.ts'
import { describeDiagnostic, isError, type Unchecked } from '../../text/diagnostic.ts'
import { accountOf } from '../../text/verdict.ts'
import { type GivenFiles, readGiven } from '../given-files.ts'
import { callOf } from '../karmada/given-inputs.ts'
import { withoutSecrets } from './secrets.ts'

type Customizations = ReturnType<typeof readCustomizations>['customizations']

/** What is known beside the customizations that are described or compared. */
export interface Known {
  cases: readonly TestCase[]
  /** Texts that hold CRDs. */
  crds: string[]
  /** Live objects of any kind. */
  objects: JsonObject[]
  release?: string
  /** Karmada's bundled customizations, as YAML. */
  bundled?: string
  onProgress?(what: string): void
}

export function knownAbout(
  target: Target,
  { cases, crds, objects, release, bundled }: Known,
): Omit<Context, 'draft' | 'installed'> {
  const own = cases.filter(({ samples }) => (samples.desired + samples.observed).includes(target.kind))
  const given = {
    calls: own.flatMap(({ operation, samples }) => callOf(target, operation, samples) ?? []),
    objects: objects.filter((object) => !targetMismatch(target, object)),
  }
  return {
    ...(target.apiVersion === 'v1' && target.kind === 'Secret' ? withoutSecrets(given) : given),
    crd: crds.find((text) => text.includes(target.kind) && targetSchema(text, target)) ?? '',
    bundled: readCustomizations(bundled ?? '').customizations,
    release,
  }
}

/** What is said of the texts of a call, beside its answer. */
export interface Remarks {
  notChecked: Unchecked[]
  /** Absent if there are none. */
  warnings?: string[]
}

/** Reads a call of the library whose keys `names` hold customizations. */
export function readRequest<Name extends string>(
  request: GivenFiles & Record<Name, string>,
  names: Name[],
): { error: string } | { customizations: Customizations[]; known: Known; remarks: Remarks } {
  const notText =
    names.find((name) => typeof request?.[name] !== 'string') ??
    (['samples', 'crd', 'cases', 'bundled'] as const).find(
      (name) => typeof (request[name] ?? '') !== 'string',
    )
  if (notText) return { error: `\`${notText}\` must be a string of YAML or JSON.` }
  const release = readRelease(request.release ?? undefined)
  if ('error' in release) return release

  const read = names.map((name) => [name, readCustomizations(request[name])] as const)
  const customizations = read.map(([, each]) => each.customizations)
  const bundled = request.bundled ?? ''
  const account = accountOf({ ...Object.fromEntries(read), bundled: readCustomizations(bundled) })
  const { objects, cases, faults, notChecked } = readGiven(
    request,
    customizations.flat().map(({ target }) => target),
  )
  const findings = [...account.findings, ...faults]
  const inWords = (each: (typeof findings)[number]): string => `\`${each.path}\`: ${describeDiagnostic(each)}`
  const error = findings.find(isError)
  if (error) return { error: inWords(error) }
  const known = { cases, crds: [request.crd ?? ''], objects, bundled, ...release }
  const remarks = {
    notChecked: [...account.notChecked, ...notChecked],
    ...(findings.length > 0 && { warnings: findings.map(inWords) }),
  }
  return { customizations, known, remarks }
}
