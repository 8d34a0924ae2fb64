import { Modal } from '@mantine/core'
import { PasswordForm } from './password-form.tsx'

export default function PasswordDialog({ onClose }: { onClose: () => void }) {
  return (
    <Modal opened onClose={onClose} title="Alterar senha" closeOnClickOutside={false}>
      <PasswordForm onClose={onClose} />
    </Modal>
  )
}
