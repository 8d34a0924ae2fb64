import { Button } from '@mantine/core'
import { IconCopy } from '@tabler/icons-react'
import { isFilled, typedChanges } from '../../../electron/domain/deposit/typed-form.ts'
import { useWorkstation } from './workstation-store.ts'
import { useFields } from './field.tsx'

/** Fills the form with what was worth keeping from the person's last save of its kind. */
export function RepeatButton({ children }: { children: string }) {
  const { entity, values, set } = useFields()
  const last = useWorkstation((state) => state.last[entity])
  if (!last || !Object.values(last).some(isFilled) || typedChanges(values, last).length === 0) return null
  return (
    <Button size="compact-xs" variant="subtle" leftSection={<IconCopy size={14} />} onClick={() => set(last)}>
      {children}
    </Button>
  )
}
