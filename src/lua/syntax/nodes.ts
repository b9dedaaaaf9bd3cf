// The syntax tree that the parser builds. `tree.ts` tells where a node stands, and walks the tree.

export interface Chunk {
  type: 'Chunk'
  body: Statement[]
}

export type Statement =
  | LocalStatement
  | AssignmentStatement
  | FunctionDeclaration
  | IfStatement
  | WhileStatement
  | RepeatStatement
  | ForNumericStatement
  | ForGenericStatement
  | ReturnStatement
  | GotoStatement
  | LabelStatement
  | { type: 'BreakStatement' }
  | { type: 'DoStatement'; body: Statement[] }
  | { type: 'CallStatement'; expression: Call }

export type Expression =
  | Identifier
  | MemberExpression
  | IndexExpression
  | Call
  | FunctionDeclaration
  | TableConstructorExpression
  | BinaryExpression
  | LogicalExpression
  | VarargLiteral
  | UnaryExpression
  | { type: 'StringLiteral'; value: string; raw: string }
  | { type: 'NumericLiteral'; value: number; raw: string }
  | { type: 'BooleanLiteral'; value: boolean; raw: string }
  | { type: 'NilLiteral'; value: null; raw: string }

export type Node = Chunk | Statement | Expression | Clause | TableEntry

export interface LocalStatement {
  type: 'LocalStatement'
  variables: Identifier[]
  init: Expression[]
}

export interface AssignmentStatement {
  type: 'AssignmentStatement'
  variables: (Identifier | MemberExpression | IndexExpression)[]
  init: Expression[]
}

/** A statement if it has an identifier, and otherwise a value. */
export interface FunctionDeclaration {
  type: 'FunctionDeclaration'
  identifier: Identifier | MemberExpression | null
  isLocal: boolean
  parameters: (Identifier | VarargLiteral)[]
  body: Statement[]
}

export interface IfStatement {
  type: 'IfStatement'
  clauses: Clause[]
}

export type Clause =
  | { type: 'IfClause'; condition: Expression; body: Statement[] }
  | { type: 'ElseifClause'; condition: Expression; body: Statement[] }
  | { type: 'ElseClause'; body: Statement[] }

export interface WhileStatement {
  type: 'WhileStatement'
  condition: Expression
  body: Statement[]
}

export interface RepeatStatement {
  type: 'RepeatStatement'
  body: Statement[]
  condition: Expression
}

export interface ForNumericStatement {
  type: 'ForNumericStatement'
  variable: Identifier
  start: Expression
  end: Expression
  step: Expression | null
  body: Statement[]
}

export interface ForGenericStatement {
  type: 'ForGenericStatement'
  variables: Identifier[]
  iterators: Expression[]
  body: Statement[]
}

export interface ReturnStatement {
  type: 'ReturnStatement'
  arguments: Expression[]
}

export interface GotoStatement {
  type: 'GotoStatement'
  label: Identifier
}

export interface LabelStatement {
  type: 'LabelStatement'
  label: Identifier
}

export interface Identifier {
  type: 'Identifier'
  name: string
}

export interface VarargLiteral {
  type: 'VarargLiteral'
  value: string
  raw: string
}

/** `a.b`, or `a:b` before a call. */
export interface MemberExpression {
  type: 'MemberExpression'
  base: Expression
  indexer: '.' | ':'
  identifier: Identifier
}

/** `a[b]`. */
export interface IndexExpression {
  type: 'IndexExpression'
  base: Expression
  index: Expression
}

/** `f(a)`, `f{ a }` or `f"a"`. */
export type Call =
  | { type: 'CallExpression'; base: Expression; arguments: Expression[] }
  | { type: 'TableCallExpression'; base: Expression; arguments: Expression }
  | { type: 'StringCallExpression'; base: Expression; argument: Expression }

export interface TableConstructorExpression {
  type: 'TableConstructorExpression'
  fields: TableEntry[]
}

/** `[key] = value`, `key = value` or `value`. */
export type TableEntry =
  | { type: 'TableKey'; key: Expression; value: Expression }
  | { type: 'TableKeyString'; key: Identifier; value: Expression }
  | { type: 'TableValue'; value: Expression }

export interface UnaryExpression {
  type: 'UnaryExpression'
  operator: 'not' | '-' | '#'
  argument: Expression
}

export interface BinaryExpression {
  type: 'BinaryExpression'
  operator: '+' | '-' | '*' | '/' | '%' | '^' | '..' | '==' | '~=' | '<' | '<=' | '>' | '>='
  left: Expression
  right: Expression
}

export interface LogicalExpression {
  type: 'LogicalExpression'
  operator: 'and' | 'or'
  left: Expression
  right: Expression
}
