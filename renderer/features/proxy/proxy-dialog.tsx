import { Button, Group, Modal, PasswordInput, Stack, Text, TextInput } from '@mantine/core'
import { useState } from 'react'
import { useAppState } from '../../ui/app-state.ts'
import { notifySuccess } from '../../ui/notify.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'

interface Props {
  address: string
  /** Where to draw it, when not in the page. */
  target: string | undefined
  onClose(): void
}

export default function ProxyDialog({ address, target, onClose }: Props) {
  const { session } = useAppState()
  const [username, setUsername] = useState('')
  const [password, setPassword] = useState('')
  const signIn = useAction('proxy.signIn', {
    onSuccess: () => notifySuccess('Senha do proxy guardada. Repita o que você estava fazendo.'),
    onError: () => setPassword(''),
  })
  return (
    <Modal
      opened
      title="Senha do proxy da rede"
      size={480}
      zIndex={500}
      portalProps={{ target }}
      closeOnClickOutside={false}
      onClose={onClose}
    >
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault()
          signIn.mutate({ address, username, password })
        }}
      >
        <Stack gap="sm">
          <Text size="sm">
            O proxy <b>{address}</b> pede o usuário e a senha da rede da sua instituição. Não são os do
            BIONABIO.
          </Text>
          <TextInput
            label="Usuário do proxy"
            data-autofocus
            value={username}
            onChange={(event) => setUsername(event.currentTarget.value)}
          />
          <PasswordInput
            label="Senha do proxy"
            value={password}
            onChange={(event) => setPassword(event.currentTarget.value)}
          />
          <Text size="xs" c="dimmed">
            {session.keychain
              ? 'A senha fica no cofre de senhas do sistema, e vale para todos que usam o BIONABIO nesta conta do computador.'
              : 'Este computador não tem cofre de senhas: ela será pedida de novo quando o BIONABIO for reaberto.'}
          </Text>
          <ErrorAlert error={signIn.error} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Agora não
            </Button>
            <Button type="submit" loading={signIn.isPending}>
              Usar esta senha
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  )
}
