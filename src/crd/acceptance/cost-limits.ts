/** The most that the API server lets the estimate of one rule or message expression come to. */
export const EXPRESSION_COST_LIMIT = 10_000_000

/** The same for all expressions of one schema together. */
export const SCHEMA_COST_LIMIT = 100_000_000
