import { existsSync, readFileSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { toKubectlYaml } from '../../kube/kubectl-yaml.ts'
import { reportedManifest } from '../../policy/changes.ts'
import { type Rendering, renderResources } from '../../policy/render.ts'
import { readResources } from '../../policy/resources.ts'
import { oncePer } from '../../text/collections.ts'
import { isError, type TextFile, type Unchecked } from '../../text/diagnostic.ts'
import { exitStatus, verdictOf } from '../../text/verdict.ts'
import { counted, listed } from '../../text/words.ts'
import { PolicyReview } from '../../views/policies/review.ts'
import type { ChainFlags } from '../flags.ts'
import { CommandError, type Host } from '../host.ts'
import { joined, readBundled } from '../read/bundled.ts'
import { formatLocated } from '../read/files.ts'
import { findFiles } from '../read/project.ts'
import { oneLine } from '../terminal.ts'
import { saveFiles } from '../write-file.ts'
import { isRendered, mayHoldObjects, RENDERED_HEADING } from './inputs.ts'
import { describeTemplate } from './report.ts'

interface RenderFlags extends ChainFlags {
  cluster?: string
  out?: string
  format: 'text' | 'json'
}

const isKustomization = (path: string): boolean => /^kustomization\.ya?ml$/.test(basename(path))

const yamlOf = oncePer(toKubectlYaml as (manifest: object) => string)

const manifestsFor = (cluster: string, { templates }: Rendering): string =>
  Object.values(templates)
    .flatMap(({ manifests }) =>
      Object.hasOwn(manifests, cluster) ? yamlOf(manifests[cluster] as object) : [],
    )
    .join('---\n')

const withoutSecrets = ({ templates }: Rendering): Rendering['templates'] =>
  Object.fromEntries(
    Object.entries(templates).map(([key, template]) => {
      const manifests = Object.entries(template.manifests).map(([name, each]) => [
        name,
        reportedManifest(key, each),
      ])
      return [key, { ...template, manifests: Object.fromEntries(manifests) }]
    }),
  )

/** Only a file that this command wrote is replaced. */
function writeManifests(folder: string, clusters: string[], rendering: Rendering, host: Host): void {
  const files = clusters.map((cluster) => {
    const path = join(folder, `${encodeURIComponent(cluster)}.yaml`)
    const absolute = resolve(host.cwd, path)
    if (existsSync(absolute) && !isRendered(readFileSync(absolute, 'utf8')))
      throw new CommandError(
        `nothing was written, because "${path}" exists and does not come from rulepad render`,
      )
    return { path, text: RENDERED_HEADING + manifestsFor(cluster, rendering) }
  })
  saveFiles(files, host)
}

async function readManifestFiles(
  paths: string[],
  host: Host,
): Promise<{ files: TextFile[]; gaps: Unchecked[] }> {
  const files: TextFile[] = []
  const skipped: string[] = []
  const gaps: Unchecked[] = []
  for (const file of (await findFiles(paths, host)).filter(({ isManifest }) => isManifest)) {
    const { path, text, error } = await file.read()
    if (error) throw new CommandError(`${path}: ${error.message}`)
    if (isKustomization(path))
      gaps.push({
        id: 'document-unused',
        message: `${path} was not applied. Render what \`kustomize build\` prints instead.`,
      })
    else if (file.isNamed || mayHoldObjects({ path, text })) files.push({ path, text })
    else if (!isRendered(text)) skipped.push(path)
  }
  const message = `There is no Kubernetes object in ${listed(skipped, 3)}.`
  return { files, gaps: skipped.length > 0 ? [...gaps, { id: 'document-unused', message }] : gaps }
}

export async function render(paths: string[], flags: RenderFlags, host: Host): Promise<number> {
  const { cluster, out, format, karmadaVersion: release } = flags
  const { files, gaps } = await readManifestFiles(paths, host)
  const resources = readResources(files, release)
  const { diagnostics, templates, propagation, overrides, refused } = resources
  if (diagnostics.some(isError)) {
    host.stderr.write(formatLocated(diagnostics))
    throw new CommandError('nothing was rendered, because a file cannot be read')
  }
  if (templates.length + propagation.length + overrides.length + refused.length === 0)
    throw new CommandError(`found no template or policy in ${paths.join(', ')}`)
  const clusters = resources.clusters.map(({ name }) => name)
  if (cluster !== undefined && !clusters.includes(cluster))
    throw new CommandError(
      `there is no cluster "${cluster}"${clusters.length > 0 ? `, only ${listed(clusters, 10)}` : ''}`,
    )

  const { customizations: bundled } = readCustomizations(joined(await readBundled(flags, host)))
  const onProgress = (done: number, total: number): void =>
    host.progress?.(`${Math.floor(done)} of ${total} templates`)
  const review = new PolicyReview(resources)
  const rendering = await renderResources(resources, { bundled, release, onProgress }, (each) =>
    review.add(each),
  )
  if (rendering.error) throw new CommandError(rendering.error)
  const findings = [...diagnostics, ...review.findings()]
  const notChecked = [...rendering.notChecked, ...gaps]
  const verdict = verdictOf({ findings, notChecked })

  if (out !== undefined) writeManifests(out, cluster === undefined ? clusters : [cluster], rendering, host)
  const printsManifests = cluster !== undefined && out === undefined
  if (printsManifests) host.stdout.write(manifestsFor(cluster, rendering))
  else if (format === 'json')
    host.stdout.write(
      `${JSON.stringify({ ...rendering, templates: withoutSecrets(rendering), findings, notChecked })}\n`,
    )
  else if (out === undefined) {
    for (const [key, template] of Object.entries(rendering.templates))
      host.stdout.write(describeTemplate(key, template))
  }
  if (format === 'text') {
    const unchecked = notChecked.map(({ message }) => `Not checked: ${oneLine(message)}\n`).join('')
    const summary = `${counted(templates.length, 'template')}, ${counted(clusters.length, 'cluster')}. ${verdict.headline}.\n`
    host[printsManifests ? 'stderr' : 'stdout'].write(formatLocated(findings) + unchecked + summary)
  }
  // Manifests with some missing must not be taken for the whole.
  const isPartial =
    (printsManifests || out !== undefined) &&
    notChecked.some(({ id }) => id === 'needs-clusters' || id === 'script-not-run')
  return exitStatus({ ...verdict, isFinished: verdict.isFinished && !isPartial })
}
