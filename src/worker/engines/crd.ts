export { review } from '../../views/crd/review.ts'
