import { Fragment, type ReactNode } from 'react'

/** A path that wraps between its steps. */
export function FieldName({ path }: { path: string }): ReactNode {
  return (
    <code className="crd-field">
      {path.split(/(?=\.)/).map((step, index) => (
        <Fragment key={index}>
          {index > 0 && <wbr />}
          {step}
        </Fragment>
      ))}
    </code>
  )
}
