import { Alert, Button, PasswordInput, Stack } from '@mantine/core'
import { useState } from 'react'
import { createPortal } from 'react-dom'
import { displayName, type SessionUser } from '../../../electron/domain/session/user.ts'
import { useAppState, useSession } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { StandalonePage } from '../../ui/page.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'

function UnlockForm({ user }: { user: SessionUser }) {
  const [password, setPassword] = useState('')
  const { runningWork } = useAppState()
  const unlock = useAction('session.unlock', { onError: () => setPassword('') })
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
      <ErrorAlert error={unlock.error} />
      <form
        onSubmit={(event) => {
          event.preventDefault()
          unlock.mutate({ password })
        }}
      >
        <Stack gap="sm">
          <PasswordInput
            label="Senha"
            placeholder="Digite sua senha"
            required
            withAsterisk={false}
            autoFocus
            readOnly={unlock.isPending}
            value={password}
            onChange={(event) => setPassword(event.currentTarget.value)}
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
