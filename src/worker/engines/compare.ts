export { compareWorkspace, earlierVersions } from '../../views/compare/workspace.ts'
