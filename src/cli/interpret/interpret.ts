import { interpretChain, interpretParsed } from '../../karmada/interpret.ts'
import { operations } from '../../karmada/operations.ts'
import { toKubectlYaml } from '../../kube/kubectl-yaml.ts'
import type { ChainFlags, InputFlags } from '../flags.ts'
import { CommandError, type Host } from '../host.ts'
import { joined, readBundled } from '../read/bundled.ts'
import { customizationsIn, objectIn, readInputFiles, statusItemsIn } from '../read/inputs.ts'
import { explainFailure } from '../script-failure.ts'
import { oneLine } from '../terminal.ts'
import { checkScripts } from './compile-only.ts'

interface InterpretFlags extends InputFlags, ChainFlags {
  chain?: boolean
  check?: boolean
  edit?: boolean
}

/** Standard output is karmadactl's, byte for byte. Whatever Rulepad adds goes to standard error. */
export async function interpret(flags: InterpretFlags, host: Host): Promise<boolean> {
  if (flags.edit) {
    throw new CommandError(
      'rulepad has no --edit. Run `rulepad` and import the file in the playground, which exports both YAML and the Lua file of `karmadactl interpret --edit`.',
    )
  }
  const isChain = Boolean(flags.chain || flags.bundled || flags.karmadaVersion) && !flags.check
  const files = await readInputFiles(flags, host, !isChain)
  if (flags.check) return checkScripts(files.customizations, flags.karmadaVersion, host)
  const { operation } = flags
  if (!operation) throw new CommandError('operation is not set for executing')

  const customizations = customizationsIn(files.customizations, host)
  const args = {
    desired: objectIn(files.desired, 'desired', host)?.object,
    observed: objectIn(files.observed, 'observed', host)?.object,
    items: statusItemsIn(files.status, host),
    replicas: flags.desiredReplica ?? 0,
  }
  const bundled = customizationsIn(await readBundled(flags, host), host)
  const layers = { customizations, bundled, release: flags.karmadaVersion }
  const outcome = isChain
    ? await interpretChain(operation, layers, args, joined(files.customizations))
    : interpretParsed(operation, customizations, args)
  for (const warning of outcome.warnings ?? []) host.stderr.write(`warning: ${oneLine(warning)}\n`)
  if (outcome.source) host.stdout.write(`# source: ${outcome.source}\n`)
  host.stdout.write(outcome.output)
  if (!outcome.results) {
    host.stderr.write(
      `Execute ${operation} error: ${explainFailure(outcome, operation, outcome.source === 'bundled' ? bundled : customizations, args)}`,
    )
    return false
  }
  const names = operations[operation].results
  names.forEach((name, i) => {
    host.stdout.write(`---\n# [${i + 1}/${names.length}] ${name}:\n${toKubectlYaml(outcome.results[name])}`)
  })
  return true
}
