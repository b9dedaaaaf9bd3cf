import type { Workspace } from '../../workspace/workspace.ts'

/** Examples that need no import, by id. The build fills this in: see site/first-example.ts. */
export const readyExamples: Record<string, Workspace> = {}
