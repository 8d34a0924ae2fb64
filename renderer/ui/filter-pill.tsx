import { Pill } from '@mantine/core'

/** A filter in use. Mantine hides a pill's button from the keyboard and from screen readers, unless told otherwise. */
export function FilterPill({ label, onRemove }: { label: string; onRemove(): void }) {
  return (
    <Pill
      bg="var(--mantine-primary-color-light)"
      withRemoveButton
      removeButtonProps={{ 'aria-label': `Remover o filtro ${label}`, 'aria-hidden': false, tabIndex: 0 }}
      onRemove={onRemove}
    >
      {label}
    </Pill>
  )
}
