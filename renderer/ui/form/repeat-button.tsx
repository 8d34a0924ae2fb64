import { Button } from '@mantine/core'
import { IconCopy } from '@tabler/icons-react'
import { isFilled, typedChanges } from '../../../electron/domain/deposit/typed-form.ts'
import { useWorkstation } from './workstation-store.ts'
import { useFields } from './field.tsx'

/** Fills the form with what was worth keeping from the person's last save of its kind. */
export function RepeatButton({ children }: { children: string }) {
  const { entity, values, set } = useFields()
  const kept = useWorkstation((state) => state.last[entity])
  // The next id is only offered: one that was typed stays.
  const id = values.other_catalog_numbers
  const last = kept && id && isFilled(id) ? { ...kept, other_catalog_numbers: id } : kept
  if (!last || !Object.values(last).some(isFilled) || typedChanges(values, last).length === 0) return null
  return (
    <Button size="compact-xs" variant="subtle" leftSection={<IconCopy size={14} />} onClick={() => set(last)}>
      {children}
    </Button>
  )
}
