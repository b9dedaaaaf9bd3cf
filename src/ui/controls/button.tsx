import type { LucideIcon } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'plain' | 'primary' | 'quiet' | 'link'
  icon?: LucideIcon
}

export function Button({ variant = 'plain', icon: Icon, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button type="button" {...rest} className={`button ${variant}`}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  )
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: LucideIcon
  label: string
}

export function IconButton({ icon: Icon, label, ...rest }: IconButtonProps): ReactNode {
  return (
    <button type="button" aria-label={label} title={label} {...rest} className="button quiet icon">
      <Icon size={15} aria-hidden />
    </button>
  )
}
