import type { InputName } from '../karmada/operations.ts'

export const inputTitles: Record<InputName, string> = {
  desired: 'Desired object',
  observed: 'Observed object',
  status: 'Status items',
  replicas: 'Replica count',
}
