export { explainPlacement } from '../../placement/explain.ts'
export { withWeight } from '../../placement/set-weight.ts'
