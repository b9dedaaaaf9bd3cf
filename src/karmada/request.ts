import { isObject } from '../kube/json.ts'
import { type Diagnostic, describeDiagnostic, isError } from '../text/diagnostic.ts'
import { type Customization, readCustomizations } from './customization/read.ts'
import { readObject } from './inputs/object.ts'
import { replicasError } from './inputs/samples.ts'
import { readStatusItems } from './inputs/status-items.ts'
import { findOperation, type Operation, operationNames } from './operations.ts'
import { readRelease } from './releases.ts'
import type { Args } from './types.ts'

/** The flags of `karmadactl interpret`, with the text of each file (YAML or JSON) in place of its name. */
export interface InterpretRequest {
  /** With `chain` it may be left out. */
  customizations?: string
  /** Such as `InterpretHealth`, in any letter case. */
  operation: string
  desired?: string
  observed?: string
  /** Absent, the script gets nil for its items. Empty, it gets an empty list. */
  status?: string
  replicas?: number
  /** Lets Karmada's bundled scripts, built-in rules and defaults answer what no customization does. */
  chain?: boolean
  /** Customizations from Karmada's repository, as the bundled layer of the chain. */
  bundled?: string
  /** Such as `1.12` or `1.12.3`. Absent: the newest. */
  release?: string
}

interface ParsedRequest {
  operation: Operation
  customizations: Customization[]
  bundled: Customization[]
  release: string | undefined
  args: Args
  /** About the files, such as a repeated key or a misspelt field. */
  warnings: string[]
}

/** A caller in plain JavaScript may pass anything. */
function shapeError(request: unknown): string | undefined {
  if (!isObject(request)) return 'The request must be an object with `customizations` and `operation`.'
  if (typeof request.operation !== 'string')
    return `\`operation\` must be one of: ${operationNames.join(', ')}`
  const notText = ['customizations', 'desired', 'observed', 'status', 'bundled'].find(
    (name) =>
      typeof (name === 'customizations' && !request.chain ? request[name] : (request[name] ?? '')) !==
      'string',
  )
  return notText ? `\`${notText}\` must be a string of YAML or JSON.` : replicasError(request.replicas ?? 0)
}

/** Reads every file given, as karmadactl does, whether or not the operation takes it. */
export function readRequest(request: InterpretRequest): ParsedRequest | { error: string } {
  const malformed = shapeError(request)
  if (malformed) return { error: malformed }
  const operation = findOperation(request.operation)
  if (!operation) {
    return {
      error: `operation ${request.operation} is not supported. Use one of: ${operationNames.join(', ')}`,
    }
  }

  const release = readRelease(request.release)
  if ('error' in release) return release

  const installed = readCustomizations(request.customizations ?? '')
  const bundled = readCustomizations(request.bundled ?? '')
  const desired = readObject(request.desired ?? '')
  const observed = readObject(request.observed ?? '')
  const status = typeof request.status === 'string' ? readStatusItems(request.status) : undefined
  const files: [string, Diagnostic[]][] = [
    ['customization object', installed.diagnostics],
    ['bundled customization', bundled.diagnostics.filter(isError)],
    ['desired object', desired.diagnostics],
    ['observed object', observed.diagnostics],
    ['status items', status?.diagnostics ?? []],
  ]
  for (const [name, diagnostics] of files) {
    const error = diagnostics.find(isError)
    if (error) return { error: `fail to get ${name}: ${describeDiagnostic(error)}` }
  }
  return {
    operation,
    customizations: installed.customizations,
    bundled: bundled.customizations,
    ...release,
    args: {
      desired: desired.object,
      observed: observed.object,
      items: status?.items,
      replicas: request.replicas,
    },
    warnings: files.flatMap(([name, all]) => all.map((warning) => `${name}: ${describeDiagnostic(warning)}`)),
  }
}
