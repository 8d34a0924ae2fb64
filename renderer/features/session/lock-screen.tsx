import { Alert, Button, PasswordInput, Stack } from '@mantine/core'
import { useState } from 'react'
import { createPortal } from 'react-dom'
import { EXAMPLE_ACCOUNT } from '../../../electron/domain/example.ts'
import { displayName, type SessionUser } from '../../../electron/domain/session/user.ts'
import { useAppState, useSession } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { StandalonePage } from '../../ui/page.tsx'
import { useServerConfirmation } from '../../ui/server-confirmation.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'

function UnlockForm({ user }: { user: SessionUser }) {
  const { runningWork, connection } = useAppState()
  // The sign-in page filled this password in, so the person never learnt it.
  const example = connection.mode === 'example' && user.email === EXAMPLE_ACCOUNT.email
  const [password, setPassword] = useState<string>(example ? EXAMPLE_ACCOUNT.password : '')
  const server = useServerConfirmation(user.email)
  const unlock = useAction('session.unlock', {
    onError(error) {
      setPassword('')
      server.onError(error)
    },
  })
  return (
    <StandalonePage
      title="Sessão bloqueada"
      description={`${displayName(user)}, digite sua senha para continuar de onde parou.`}
    >
      {runningWork.length > 0 && (
        <Alert color="yellow" p="sm" role="status">
          Trocar de usuário agora pode interromper: {runningWork.join(', ')}.
        </Alert>
      )}
      {example && (
        <Alert color="blue" p="sm" role="note">
          A senha da conta de demonstração já está preenchida.
        </Alert>
      )}
      <ErrorAlert error={unlock.error?.status === 401 ? 'Senha incorreta. Tente novamente.' : unlock.error} />
      <form
        onSubmit={(event) => {
          event.preventDefault()
          unlock.mutate({ password, confirmedServer: server.confirmedServer })
        }}
      >
        <Stack gap="sm">
          {server.notice}
          <PasswordInput
            label="Senha"
            placeholder="Digite sua senha"
            required
            withAsterisk={false}
            autoFocus
            readOnly={unlock.isPending}
            value={password}
            onChange={(event) => setPassword(event.currentTarget.value)}
            {...server.field}
          />
          <Button type="submit" loading={unlock.isPending}>
            Desbloquear
          </Button>
          <Button variant="default" onClick={() => void call('session.signOut')}>
            Trocar de usuário
          </Button>
        </Stack>
      </form>
    </StandalonePage>
  )
}

export function LockScreen() {
  const { user, locked } = useSession()
  const container = document.getElementById('lock')
  return user && locked && container ? createPortal(<UnlockForm user={user} />, container) : null
}
