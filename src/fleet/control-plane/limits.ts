export const MAX_CLUSTERS = 200
export const MAX_STEPS = 500
