export { review } from '../../views/karmada/review.ts'
