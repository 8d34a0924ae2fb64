import { Alert, Checkbox, Stack, Text } from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { hasCode } from '../../electron/domain/app-error.ts'
import { isRecent, SERVER_UNCONFIRMED } from '../../electron/domain/session/server-change.ts'
import { useAppState } from './app-state.ts'
import { formatInstant } from './format.ts'
import { useCall } from './use-call.ts'

/** A tick left on the screen must not stand for the next person's. */
const TICK_LASTS_MS = 120_000

/**
 * For a form that takes a password. After a change of server, draw `notice` above the field, give the field `field`,
 * send `confirmedServer` with the password, and pass a refusal to `onError`.
 */
export function useServerConfirmation(email: string) {
  const { serverChange, connection } = useAppState()
  const { lab, url } = connection
  const server = lab?.pairingCode ?? url
  const subject = `${server} ${email}`
  const [tickedFor, setTickedFor] = useState<string | null>(null)
  const [refusedFor, setRefusedFor] = useState<string | null>(null)
  const [reached, setReached] = useState(false)
  const { data: unknownHere = true } = useCall(
    'session.mustConfirmServer',
    { email },
    { enabled: serverChange !== null, gcTime: 0, placeholderData: keepPreviousData },
  )
  useEffect(() => {
    if (tickedFor === null) return
    const timer = setTimeout(() => setTickedFor(null), TICK_LASTS_MS)
    return () => clearTimeout(timer)
  }, [tickedFor])

  const needed = serverChange !== null && (unknownHere || refusedFor === subject)
  const ticked = tickedFor === subject
  // Long after the change most people have confirmed it, so it shows only to someone who reaches the password.
  const notice = needed && (reached || isRecent(serverChange)) && (
    <Alert color="yellow" p="sm" title="O servidor deste computador mudou">
      <Stack gap={6} style={{ overflowWrap: 'anywhere' }}>
        <Text size="sm">
          Sua senha será enviada {lab ? 'ao computador' : 'a'} <b>{lab?.computer ?? url}</b>
          {lab && (
            <>
              , de código <b style={{ whiteSpace: 'nowrap' }}>{lab.pairingCode}</b>
            </>
          )}
          . Até {formatInstant(serverChange.at)}, era usado{' '}
          {serverChange.previous ?? 'o banco de dados deste computador'}. Na dúvida, pergunte à administração.
        </Text>
        <Checkbox
          label={lab ? 'Reconheço o computador e o código' : 'Reconheço o novo endereço'}
          checked={ticked}
          onChange={({ currentTarget }) => setTickedFor(currentTarget.checked ? subject : null)}
        />
      </Stack>
    </Alert>
  )
  const waiting = needed && !ticked
  return {
    notice,
    field: {
      onFocus: () => setReached(true),
      ...(waiting && {
        readOnly: true,
        placeholder: lab ? 'Confirme antes o computador' : 'Confirme antes o endereço do servidor',
      }),
    },
    confirmedServer: (ticked && server) || undefined,
    onError(error: unknown): void {
      if (hasCode(error, SERVER_UNCONFIRMED)) setRefusedFor(subject)
    },
  }
}
