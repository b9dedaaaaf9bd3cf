export { review } from '../../views/placement/review.ts'
export { withWeight } from '../../views/placement/set-weight.ts'
