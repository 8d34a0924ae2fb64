import { Alert, Button, Code, Group, Modal, Stack, Text } from '@mantine/core'
import { type Credentials, TEMPORARY_PASSWORD_DAYS } from '../../../electron/domain/admin/schemas.ts'

export function CredentialsDialog({
  credentials,
  onClose,
}: {
  credentials: Credentials
  onClose: () => void
}) {
  const { name, email, temporary_password, mailed, mail_error } = credentials
  return (
    <Modal
      opened
      onClose={onClose}
      title="Senha temporária"
      size={500}
      closeOnClickOutside={false}
      closeOnEscape={false}
    >
      <Stack gap="sm">
        <Text size="sm">
          {name} entra com o e-mail <b>{email}</b> e a senha abaixo, e terá de trocá-la em seguida. Ela vale
          por {TEMPORARY_PASSWORD_DAYS} dias.
        </Text>
        <Code block fz="xl" ta="center" style={{ userSelect: 'all' }}>
          {temporary_password}
        </Code>
        <Alert color={mailed ? 'forest' : 'yellow'} p="sm">
          {mailed && 'A senha também foi enviada por e-mail.'}
          {mail_error && `O e-mail não foi enviado. ${mail_error} `}
          {!mailed && 'Entregue a senha à pessoa, com os pontos. Ela não será mostrada de novo.'}
        </Alert>
        <Group justify="flex-end">
          <Button data-autofocus onClick={onClose}>
            Concluir
          </Button>
        </Group>
      </Stack>
    </Modal>
  )
}
