import type { Json } from '../../kube/json.ts'
import { type FieldError, Place } from '../field-error.ts'

const MAX_REQUEST_BYTES = 3 * 1024 * 1024

/** Unless etcd is told otherwise. */
export const MAX_STORED_BYTES = 1.5 * 1024 * 1024

/** As JSON, which is what kubectl sends. */
export const bytesOf = (value: Json): number =>
  new TextEncoder().encode(
    JSON.stringify(value, (_, each) => (typeof each === 'bigint' ? Number(each) : each)),
  ).length

export const requestSizeErrors = (bytes: number): FieldError[] =>
  bytes > MAX_REQUEST_BYTES
    ? [
        {
          place: Place.root,
          type: 'TooLong',
          message: `Request entity too large: limit is ${MAX_REQUEST_BYTES}`,
        },
      ]
    : []
