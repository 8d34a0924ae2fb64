import { ActionIcon, Button, Menu } from '@mantine/core'
import { IconPrinter } from '@tabler/icons-react'
import { lazy, Suspense, useRef, useState } from 'react'
import type { RecordFilter } from '../../../electron/domain/records/filter.ts'
import { useCapability } from '../../ui/app-state.ts'
import { LabelDialog } from '../labels/labels-button.tsx'

const PickListDialog = lazy(() => import('./pick-list-dialog.tsx'))

/** Labels and a pick list for the records that a filter finds. */
export function PrintMenu({
  filter,
  label,
  iconOnly,
}: {
  filter: RecordFilter
  label: string
  iconOnly?: boolean
}) {
  const [dialog, setDialog] = useState<'labels' | 'pick-list' | null>(null)
  const button = useRef<HTMLButtonElement>(null)
  if (!useCapability('storage')) return null

  /** The menu item that opened the dialog is gone, so the focus has nowhere to return to by itself. */
  function close(): void {
    setDialog(null)
    button.current?.focus({ preventScroll: true })
  }

  return (
    <>
      <Menu withInitialFocusPlaceholder={false}>
        <Menu.Target>
          {iconOnly ? (
            <ActionIcon
              ref={button}
              variant="default"
              size={36}
              aria-label={label}
              title="Imprimir etiquetas ou lista de retirada"
            >
              <IconPrinter size={18} />
            </ActionIcon>
          ) : (
            <Button ref={button} variant="default" size="xs">
              {label}
            </Button>
          )}
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => setDialog('labels')}>Etiquetas…</Menu.Item>
          <Menu.Item onClick={() => setDialog('pick-list')}>Lista de retirada…</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Suspense>
        {dialog === 'labels' && <LabelDialog source={filter} onClose={close} />}
        {dialog === 'pick-list' && <PickListDialog source={{ ...filter, which: 'stored' }} onClose={close} />}
      </Suspense>
    </>
  )
}
