export { EACH, formatSteps, type Steps, stepsOf } from '../../resource/steps.ts'
export {
  absorb,
  emptyUsage as emptyShape,
  namedKeys,
  reach,
  type Scalar,
  type Usage as Shape,
  type Use,
} from '../../resource/usage.ts'
