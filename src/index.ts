export {
  type PropagateRequest,
  type PropagateStep,
  type Propagation,
  propagate,
  type Snapshot,
} from './fleet/propagate.ts'
export type { Finding } from './inspect/finding.ts'
export { type InspectRequest, type InspectResult, inspect } from './inspect/inspect.ts'
export { type Admission, type AdmitRequest, admit } from './karmada/customization/admission.ts'
export { type Interpretation, interpret } from './karmada/interpret.ts'
export type { InterpretRequest } from './karmada/request.ts'
export { type RenderedTemplate, type Rendering, type RenderRequest, render } from './policy/render.ts'
export type { ScaffoldRequest } from './scaffold/read.ts'
export { type ScaffoldResult, scaffold } from './scaffold/scaffold.ts'
export { type CompareRequest, type CompareResult, compare } from './views/compare/request.ts'
export { type DescribeRequest, type DescribeResult, describe } from './views/describe/request.ts'
export { type ReviewRequest, type ReviewResult, review } from './views/review-request.ts'
