import { Button, Group, Modal, Text } from '@mantine/core'
import { useWindowEvent } from '@mantine/hooks'
import { type ReactNode, useRef } from 'react'
import classes from './edit-modal.module.css'

interface EditModalProps {
  title: string
  subtitle?: string
  onClose(): void
  /** The footer's buttons after 'Fechar'. */
  actions?: ReactNode
  children: ReactNode
}

/** A large modal whose body scrolls between a fixed header and footer. */
export function EditModal({ title, subtitle, onClose, actions, children }: EditModalProps) {
  const body = useRef<HTMLDivElement>(null)

  // Escape belongs first to an open list, or to a dialog on top of this one.
  useWindowEvent(
    'keydown',
    ({ key, target }) => {
      if (key !== 'Escape' || !(target instanceof Element) || !body.current?.checkVisibility()) return
      const dialog = target.closest('[role="dialog"]')
      if (
        (!dialog || dialog.contains(body.current)) &&
        !target.matches('[data-mantine-stop-propagation="true"]')
      )
        onClose()
    },
    { capture: true },
  )

  return (
    <Modal.Root
      opened
      centered
      onClose={onClose}
      closeOnEscape={false}
      size={1340}
      xOffset={12}
      yOffset={12}
      radius="md"
    >
      <Modal.Overlay />
      <Modal.Content classNames={{ content: classes.content }}>
        <Modal.Header mih={48} py={8}>
          <Group gap="sm" align="baseline">
            <Modal.Title fw={650} fz="1.0625rem">
              {title}
            </Modal.Title>
            <Text size="sm" c="dimmed">
              {subtitle}
            </Text>
          </Group>
          <Modal.CloseButton aria-label="Fechar a janela" />
        </Modal.Header>
        <div ref={body} className={classes.body}>
          {children}
        </div>
        <Group justify="flex-end" gap="xs" px="md" py="xs">
          <Button variant="default" onClick={onClose}>
            Fechar
          </Button>
          {actions}
        </Group>
      </Modal.Content>
    </Modal.Root>
  )
}
