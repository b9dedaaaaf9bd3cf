export { reviewCrd } from '../../crd/review/review.ts'
