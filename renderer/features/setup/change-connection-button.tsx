import { Button, Modal, Text } from '@mantine/core'
import { useDisclosure } from '@mantine/hooks'
import { useNavigate } from 'react-router-dom'
import { useAppState } from '../../ui/app-state.ts'
import { ConnectionForm } from './connection-form.tsx'

export function ChangeConnectionButton({ label }: { label: string }) {
  const { managed, session, connection } = useAppState()
  const navigate = useNavigate()
  const [opened, { open, close }] = useDisclosure()
  if (managed.server) return null
  return (
    <>
      <Button variant="default" onClick={open}>
        {label}
      </Button>
      <Modal opened={opened} onClose={close} title="Onde ficam os dados" size={560}>
        <Text size="sm" c="dimmed" mb="sm">
          Nenhum dado é apagado nem copiado ao trocar.{session.user && ' Sua sessão atual será encerrada.'}
          {connection.mode === 'field' &&
            ' A cópia de campo fica guardada neste computador, com tudo o que ainda não enviou.'}
        </Text>
        <ConnectionForm submitLabel="Aplicar" onDone={() => navigate('/login')} />
      </Modal>
    </>
  )
}
