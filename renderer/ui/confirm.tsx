import { Button, Group, Text } from '@mantine/core'
import { modals } from '@mantine/modals'
import type { ReactNode } from 'react'

export interface Confirmation {
  title: string
  message: ReactNode
  confirmLabel?: string
  cancelLabel?: string
  danger?: boolean
}

/** Resolves to false on cancel, Escape or a click outside. Before a dangerous action, Enter cancels. */
export function confirm({
  title,
  message,
  confirmLabel,
  cancelLabel,
  danger,
}: Confirmation): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (confirmed: boolean) => {
      resolve(confirmed)
      modals.close(id)
    }
    const id = modals.open({
      title,
      zIndex: 400,
      onClose: () => resolve(false),
      children: (
        <>
          <Text component="div" size="sm">
            {message}
          </Text>
          <Group justify="flex-end" mt="lg" gap="xs">
            <Button variant="default" data-autofocus={danger || undefined} onClick={() => answer(false)}>
              {cancelLabel ?? 'Cancelar'}
            </Button>
            <Button
              color={danger ? 'red' : undefined}
              data-autofocus={!danger || undefined}
              onClick={() => answer(true)}
            >
              {confirmLabel ?? 'Confirmar'}
            </Button>
          </Group>
        </>
      ),
    })
  })
}
