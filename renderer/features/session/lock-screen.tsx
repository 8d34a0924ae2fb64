import { Alert, Button, PasswordInput, Stack } from '@mantine/core'
import { useEffect, useState } from 'react'
import { createPortal } from 'react-dom'
import { hasCode } from '../../../electron/domain/app-error.ts'
import { EXAMPLE_ACCOUNT } from '../../../electron/domain/example.ts'
import { displayName, type SessionUser } from '../../../electron/domain/session/user.ts'
import { useAppState, useSession } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { StandalonePage } from '../../ui/page.tsx'
import { useServerConfirmation } from '../../ui/server-confirmation.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction } from '../../ui/use-call.ts'
import { TroubleAlert } from '../setup/trouble-alert.tsx'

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
  // The alert gives the same reason, and a refusal that outlived it would no longer be true.
  const { trouble } = connection
  const error = trouble && hasCode(unlock.error, 'SERVER_UNREACHABLE') ? null : unlock.error
  const isLost = trouble !== null
  const { reset } = unlock
  useEffect(() => {
    if (!isLost) reset()
  }, [isLost, reset])
  return (
    <StandalonePage
      title="Sessão bloqueada"
      description={`${displayName(user)}, digite sua senha para continuar de onde parou.`}
      width={trouble?.kind === 'firewall' ? 720 : undefined}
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
      {trouble && <TroubleAlert trouble={trouble} />}
      <ErrorAlert error={error?.status === 401 ? 'Senha incorreta. Tente novamente.' : error} />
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
