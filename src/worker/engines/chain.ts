import { loadChain } from '../../karmada/chain/chain.ts'
import { bundledFile, generationAnnotation } from '../../karmada/chain/kinds.ts'
import { type Layers, type Link, linkOf, type Source } from '../../karmada/chain/links.ts'
import { readCustomizations } from '../../karmada/customization/read.ts'
import { objectOf } from '../../karmada/inputs/arguments.ts'
import { readSamples } from '../../karmada/inputs/samples.ts'
import type { Samples, Target } from '../../karmada/model.ts'
import { type Operation, operationNames } from '../../karmada/operations.ts'
import { uniteDependencies } from '../../karmada/results/dependencies.ts'
import { runScript } from '../../karmada/run.ts'
import { targetOf } from '../../karmada/target.ts'
import type { Results } from '../../karmada/types.ts'
import { documentsIn } from '../../kube/input.ts'
import { getIn } from '../../kube/json.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { describeDiagnostic, type Fix, isError } from '../../text/diagnostic.ts'
import { type DiffLine, lineDiff } from '../../text/line-diff.ts'
import { type ShownResult, showResults } from './shown-results.ts'

/** All of a control plane but the draft, which takes the place of the installed customization of its name. */
export interface Beneath {
  name: string
  installed: string
  bundled: string
  release: string | undefined
}

/** Who answers an operation when the draft does not. */
export interface ShownLink {
  source: Source
  /** Of the installed customizations that answer. */
  names: string[]
  /** A bundled script that has not been imported. */
  lacking: boolean
  /** Lua that answers as this link does. */
  script?: string
}

export interface ShownChain {
  links: Record<Operation, ShownLink>
  bundledUrl?: string
  /** Why the imported text is of no use. */
  bundledFault?: string
}

function layersOf({ name, installed, bundled, release }: Beneath): Layers {
  const customizations = readCustomizations(installed).customizations.filter((each) => each.name !== name)
  return { customizations, bundled: readCustomizations(bundled).customizations, release }
}

export async function describeChain({
  target,
  ...beneath
}: Beneath & { target: Target }): Promise<ShownChain> {
  const layers = layersOf(beneath)
  const links = operationNames.map((operation): [Operation, Link] => [
    operation,
    // Who answers depends on the kind, so without one nothing is known.
    target.kind ? linkOf(layers, target, operation) : { source: 'none', servers: [] },
  ])
  const sources = links.map(([, { source }]) => source)
  const builtIn = sources.includes('built-in')
    ? (await import('../../karmada/chain/built-in/scripts.ts')).builtInScriptsFor(target.kind, layers.release)
    : undefined
  const show = (operation: Operation, { source, servers }: Link): ShownLink => ({
    source,
    names: source === 'customization' ? servers.map(({ name }) => name) : [],
    lacking: source === 'bundled' && servers.length === 0,
    script: (source === 'built-in' ? builtIn : source === 'bundled' ? servers[0]?.scripts : {})?.[operation],
  })
  const fault = readCustomizations(beneath.bundled).diagnostics.find(isError)
  return {
    links: Object.fromEntries(links.map(([name, link]) => [name, show(name, link)])) as ShownChain['links'],
    bundledUrl: bundledFile(target, layers.release)?.url,
    bundledFault: fault && describeDiagnostic(fault),
  }
}

export interface ChainRun {
  shown: ShownResult[]
  error?: { message: string; hint?: string; mend?: { input: 'desired' | 'observed'; fix: Fix } }
  /** From the chain's answer to that of the script, if both have one. */
  diff?: DiffLine[]
}

/** Makes a pasted object look as it would in a member that Karmada has sent it to. */
function annotating(samples: Samples): NonNullable<ChainRun['error']>['mend'] {
  const input = samples.observed.trim() ? 'observed' : 'desired'
  const [document] = documentsIn(samples[input])
  if (!document) return undefined
  const generation = String(getIn(document.value, ['metadata', 'generation']) ?? 1)
  const path = ['metadata', 'annotations', generationAnnotation]
  const fix = document.fixFor('Add the annotation', [{ path, value: generation }])
  return fix && { input, fix }
}

/** Karmada lists a pod's references in random order, and prints none as null. */
function comparable({ dependencies, ...rest }: Results): string {
  const listed = Array.isArray(dependencies) ? uniteDependencies(dependencies) : []
  return toYaml(dependencies === undefined ? rest : { dependencies: listed }, { sortKeys: true })
}

/** What the chain answers without the draft. Null while an input is missing or unreadable. */
export async function runChain(
  request: Beneath & { operation: Operation; script: string; samples: Samples },
): Promise<ChainRun | null> {
  const { operation, script, samples, release } = request
  const { args } = readSamples(operation, samples)
  if (!args) return null
  const chain = await loadChain(layersOf(request), targetOf(objectOf(operation, args) ?? {}))
  const { results, error } = chain.call(operation, args)
  if (!results) {
    const mend = error?.kind === 'no-generation-annotation' ? annotating(samples) : undefined
    return { shown: [], error: error && { message: error.message, hint: error.hint, mend } }
  }
  const own = script.trim() ? runScript(operation, script, args, { release }).results : undefined
  return {
    shown: showResults(operation, samples, args, results),
    diff: own && lineDiff(comparable(results), comparable(own)),
  }
}
