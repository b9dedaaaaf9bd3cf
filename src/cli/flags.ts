import { InvalidArgumentError, Option } from 'commander'
import { findOperation, type Operation, operationNames } from '../karmada/operations.ts'
import { readRelease, releases } from '../karmada/releases.ts'

/** The flags of `karmadactl interpret` that name a call's inputs. */
export interface InputFlags {
  filename?: string[]
  recursive?: boolean
  operation?: Operation
  desiredFile?: string
  observedFile?: string
  statusFile?: string
  desiredReplica?: number
}

function parseOperation(name: string): Operation | undefined {
  const operation = findOperation(name)
  if (operation || name === '') return operation
  throw new InvalidArgumentError(`Use one of: ${operationNames.join(', ')}.`)
}

/** Reads a 32-bit integer as Go does, where `0x10` is 16 and `010` is 8. */
function parseReplicas(text: string): number {
  const [, sign, digits] = /^([+-]?)(0x(?:_?[\da-f])+|0[bo](?:_?\d)+|\d(?:_?\d)*)$/i.exec(text) ?? []
  const size = Number(digits?.replaceAll('_', '').replace(/^0(?=\d)/, '0o'))
  const count = sign === '-' ? 0 - size : size
  if (count !== (count | 0)) throw new InvalidArgumentError('It must be a whole number that fits in 32 bits.')
  return count
}

export function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text)
  throw new InvalidArgumentError('It must be a number from 0 to 65535.')
}

/** Takes `1.12`, `v1.12`, `v1.12.3` or `v1.12.3-rc.0`. */
function parseRelease(text: string): string | undefined {
  const read = readRelease(text)
  if ('release' in read) return read.release
  throw new InvalidArgumentError(`It must be a Karmada release from ${releases.at(-1)} to ${releases[0]}.`)
}

/** What the control plane holds apart from the user's customizations. */
export interface ChainFlags {
  karmadaVersion?: string
  bundled?: string
}

export const releaseOption = (): Option =>
  new Option('--karmada-version <release>', 'the release that you run, such as 1.12').argParser(parseRelease)

export const chainOptions = (): Option[] => [
  releaseOption(),
  new Option('--bundled <dir>', 'a Karmada checkout, for the scripts that it bundles'),
]

export const formatOption = (...formats: string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(formats).default(formats[0])

export const casesOption = (): Option =>
  new Option('--cases <dir>', 'take the test cases from here, and not from the testdata/ beside each file')

export const samplesOption = (): Option =>
  new Option('--samples <path>', 'live objects to run the scripts on; may be repeated').argParser(
    (path, earlier: string[] = []) => [...earlier, path],
  )

export const inputOptions = (): Option[] => [
  new Option('-f, --filename <path>', 'file or folder of customizations, or - for standard input').argParser(
    (paths, earlier: string[] = []) => [...earlier, ...paths.split(',')],
  ),
  new Option('-R, --recursive', 'also read the subfolders of -f'),
  new Option('--operation <name>', `one of: ${operationNames.join(', ')}`).argParser(parseOperation),
  new Option('--desired-file <path>', 'the desired object'),
  new Option('--observed-file <path>', 'the observed object'),
  new Option('--status-file <path>', 'the status items, for AggregateStatus'),
  new Option('--desired-replica <count>', 'the replica count, for ReviseReplica').argParser(parseReplicas),
]

/** karmadactl takes these too. They change nothing in a local run, and a copied command line should work. */
export const idleOptions = (): Option[] =>
  [
    '--kubeconfig <path>',
    '--karmada-context <name>',
    '-o, --output <format>',
    '-v, --v <level>',
    '--show-doc',
  ].map((flags) => new Option(flags).hideHelp())

/** Rewrites the spellings that only Go's flag parser knows: `-f=FILE`, `--check=true` and `-R=false`. */
export const fromGoFlags = (args: string[]): string[] =>
  args.flatMap((arg) => {
    const [, flag = '', value] =
      /^(--check|--edit|--recursive|--show-doc|-R)=(1|t|true|0|f|false)$/i.exec(arg) ?? []
    if (value) return /^[1t]/i.test(value) ? [flag] : []
    return /^-[a-z]=/.test(arg) ? [arg.slice(0, 2), arg.slice(3)] : [arg]
  })
