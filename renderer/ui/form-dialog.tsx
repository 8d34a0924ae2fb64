import { Button, Group, Modal, Stack } from '@mantine/core'
import type { ComponentProps, ReactNode } from 'react'
import { ErrorAlert } from './states.tsx'

interface FormDialogProps {
  title: string
  submitLabel: string
  danger?: boolean
  pending: boolean
  error: unknown
  onSubmit: NonNullable<ComponentProps<'form'>['onSubmit']>
  onClose: () => void
  children: ReactNode
}

/** It stays open while its action runs, since the answer may hold a password that is shown only once. */
export function FormDialog({
  title,
  submitLabel,
  danger,
  pending,
  error,
  onSubmit,
  onClose,
  children,
}: FormDialogProps) {
  return (
    <Modal opened title={title} size={500} closeOnClickOutside={false} onClose={() => pending || onClose()}>
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault()
          // React would pass it on to a form that opened this dialog.
          event.stopPropagation()
          onSubmit(event)
        }}
      >
        <Stack gap="sm">
          {children}
          <ErrorAlert error={error} />
          <Group justify="flex-end" gap="xs" mt={4}>
            <Button variant="default" disabled={pending} onClick={onClose}>
              Cancelar
            </Button>
            <Button type="submit" color={danger ? 'red' : undefined} loading={pending}>
              {submitLabel}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  )
}
