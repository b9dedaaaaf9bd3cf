import { interpretParsed } from '../karmada/interpret.ts'
import { operations } from '../karmada/operations.ts'
import { toKubectlYaml } from '../kube/kubectl-yaml.ts'
import type { InputFlags } from './flags.ts'
import { CommandError, type Host } from './host.ts'
import { customizationsIn, objectIn, readInputFiles, statusItemsIn } from './inputs.ts'
import { checkScripts } from './interpret-check.ts'
import { explainFailure } from './script-failure.ts'

interface InterpretFlags extends InputFlags {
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
  const files = await readInputFiles(flags, host)
  if (flags.check) return checkScripts(files.customizations, host)
  const { operation } = flags
  if (!operation) throw new CommandError('operation is not set for executing')

  const customizations = customizationsIn(files.customizations, host)
  const args = {
    desired: objectIn(files.desired, 'desired', host)?.object,
    observed: objectIn(files.observed, 'observed', host)?.object,
    items: statusItemsIn(files.status, host),
    replicas: flags.desiredReplica ?? 0,
  }
  const outcome = interpretParsed(operation, customizations, args)
  host.stdout.write(outcome.output)
  if (!outcome.results) {
    host.stderr.write(
      `Execute ${operation} error: ${explainFailure(outcome, operation, customizations, args)}`,
    )
    return false
  }
  const names = operations[operation].results
  names.forEach((name, i) => {
    host.stdout.write(`---\n# [${i + 1}/${names.length}] ${name}:\n${toKubectlYaml(outcome.results[name])}`)
  })
  return true
}
