import { Button, Group, Modal, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useOwnEscape } from '../../ui/use-own-escape.ts'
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
  const body = useOwnEscape(onClose)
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
