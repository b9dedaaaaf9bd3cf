import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

interface Pressable extends ComponentProps<'button'> {
  /** Ignores the second half of a double click, which may land here after the first has moved things. */
  once?: boolean
}

function Pressed({ once, onClick, ...rest }: Pressable): ReactNode {
  return (
    <button type="button" {...rest} onClick={(event) => (once && event.detail > 1) || onClick?.(event)} />
  )
}

interface ButtonProps extends Pressable {
  variant?: 'plain' | 'primary' | 'quiet' | 'link'
  icon?: LucideIcon
}

export function Button({ variant = 'plain', icon: Icon, children, ...rest }: ButtonProps): ReactNode {
  return (
    <Pressed {...rest} className={`button ${variant}`}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </Pressed>
  )
}

interface IconButtonProps extends Pressable {
  icon: LucideIcon
  label: string
}

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps): ReactNode {
  return (
    <Pressed aria-label={label} title={label} {...rest} className="button quiet icon">
      <Icon size={15} aria-hidden />
    </Pressed>
  )
}
