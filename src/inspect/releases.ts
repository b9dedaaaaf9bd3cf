export { releases } from '../karmada/releases.ts'
