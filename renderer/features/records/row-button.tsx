import type { ComponentProps } from 'react'
import classes from './records.module.css'

/** A subtle `ActionIcon` as a plain element: a page of records has hundreds, and Mantine's are slow to draw. */
export function RowButton({ danger, ...props }: ComponentProps<'button'> & { danger?: boolean }) {
  return (
    <button
      type="button"
      className={`${classes.rowButton} mantine-focus-auto mantine-active`}
      data-danger={danger || undefined}
      {...props}
    />
  )
}
