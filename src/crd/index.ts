export { type CrdRequest, type ServerError, type Validation, validate } from './validate.ts'
