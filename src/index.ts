export { type Interpretation, interpret } from './karmada/interpret.ts'
export type { InterpretRequest } from './karmada/request.ts'
