import type { ComponentProps, ReactNode } from 'react'

interface WrappingFieldProps extends Omit<ComponentProps<'textarea'>, 'onChange'> {
  onChange: (value: string) => void
}

/** A field for one line of text, which wraps so that a long name shows in full. */
export function WrappingField({ onChange, className = '', ...rest }: WrappingFieldProps): ReactNode {
  return (
    <textarea
      rows={1}
      spellCheck={false}
      autoCapitalize="off"
      {...rest}
      className={`field wrapping ${className}`}
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      onChange={({ target }) => onChange(target.value.replaceAll('\n', ' '))}
    />
  )
}
