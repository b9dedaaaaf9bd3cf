import { readDocuments } from '../../kube/documents.ts'
import { toYaml } from '../../kube/to-yaml.ts'
import { isError } from '../../text/diagnostic.ts'
import { readObject } from '../inputs/object.ts'
import { readStatusItems } from '../inputs/status-items.ts'
import type { TestCase } from '../model.ts'
import { inputsOf } from '../operations.ts'
import { caseSamples } from './record.ts'

/** A part that cannot be read is written as a string: the case then fails to load, and the text survives. */
const part = (text: string, read: (text: string) => unknown): unknown =>
  text.trim() ? (read(text) ?? text) : undefined

const objectIn = (text: string): unknown => readObject(text, { checkMetadata: false }).object

function writeCase({ name, description, operation, samples, expected }: TestCase): string {
  const { desired, observed, status, replicas } = caseSamples(operation, samples)
  const output = readDocuments(expected)
  return toYaml({
    name,
    description,
    operation,
    desiredObj: part(desired, objectIn),
    observedObj: part(observed, objectIn),
    statusItems: part(status, (text) => readStatusItems(text).items),
    inputReplicas: inputsOf(operation).includes('replicas') ? replicas : undefined,
    output:
      output.diagnostics.some(isError) || output.documents.length > 1 ? expected : output.documents[0]?.value,
  })
}

/** One file of Karmada's third-party test format. */
export const writeCases = (cases: readonly TestCase[]): string => cases.map(writeCase).join('---\n')
