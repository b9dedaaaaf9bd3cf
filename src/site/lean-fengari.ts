import type { Plugin } from 'vite'

/** fengari-web is a webpack bundle whose modules are numbered. Its version is pinned. */
const MODULE_COUNT = 40
const WEB_ENTRY = 'n(n.s=34)'
const CORE_ENTRY = 'n(n.s=0)'

/** The virtual machine. The rest is the parser, the compiler, the standard library and the bridge to JavaScript. */
const isUsed = (index: number): boolean => (index <= 19 && index !== 7 && index !== 17) || index === 22

/** Of the lexer, error messages still read one name. */
const stubOf = (index: number): string =>
  index === 20 ? '(m,e,n)=>{e.LUA_ENV=n(1).to_luastring("_ENV")}' : '()=>{}'

/** Rulepad brings its own compiler and library. Leaving out fengari's halves its download, and nothing calls `Function()`. */
export const leanFengari = (): Plugin => ({
  name: 'rulepad:lean-fengari',
  apply: 'build',
  transform: {
    filter: { id: /\/fengari-web\.bundle\.js$/ },
    handler(code) {
      const [statement] = this.parse(code).body
      const call =
        statement?.type === 'ExpressionStatement' &&
        'right' in statement.expression &&
        statement.expression.right
      const [list] = call && call.type === 'CallExpression' ? call.arguments : []
      if (
        list?.type !== 'ArrayExpression' ||
        list.elements.length !== MODULE_COUNT ||
        !code.includes(WEB_ENTRY)
      ) {
        return this.error('This is not the bundle of fengari-web 0.1.4.')
      }
      const modules = list.elements.map((each, index) =>
        each && isUsed(index) ? code.slice(each.start, each.end) : stubOf(index),
      )
      return { code: `${code.slice(0, list.start).replace(WEB_ENTRY, CORE_ENTRY)}[${modules}])`, map: null }
    },
  },
})
