import { Alert, Group, Stack, Text } from '@mantine/core'
import { Mutex } from 'async-mutex'
import { useState } from 'react'
import { AppError, errorMessage } from '../../../electron/domain/app-error.ts'
import type { Tube } from '../../../electron/domain/tubes/schemas.ts'
import { call } from '../../ui/call.ts'
import { ScanField } from '../../ui/scan-field.tsx'

export type OwnTube = Tube & { id: number }

export function refuse(message: string): never {
  throw new AppError('REFUSED_SCAN', message)
}

async function findOwnTube(code: string): Promise<OwnTube> {
  const found = await call('tubes.find', { code })
  const [tube, another] = found.filter(({ is_owner }) => is_owner)
  if (!tube) refuse(found.length > 0 ? 'O tubo é de outra pessoa.' : 'Nenhum tubo tem este código.')
  if (another) refuse('O código vale para mais de um tubo. Leia a etiqueta da alíquota.')
  if (tube.id === null) refuse('É uma amostra sem alíquotas. Cadastre uma alíquota antes.')
  return { ...tube, id: tube.id }
}

/** Handles scans one at a time, in order. `onCode` says what it did, or throws why not. */
export function useScans(onCode: (code: string) => string | Promise<string>) {
  const [queue] = useState(() => new Mutex())
  const [waiting, setWaiting] = useState(0)
  const [done, setDone] = useState('')
  const [problems, setProblems] = useState<string[]>([])

  function scan(code: string): void {
    setWaiting((count) => count + 1)
    void queue
      .runExclusive(async () => setDone(await onCode(code)))
      .catch((error: unknown) => {
        setDone('')
        setProblems((earlier) => [...earlier, `${code}: ${errorMessage(error)}`])
      })
      .finally(() => setWaiting((count) => count - 1))
  }
  return { scan, done, problems, busy: waiting > 0, dismiss: () => setProblems([]) }
}

export function useTubeScans(onTube: (tube: OwnTube) => string | Promise<string>) {
  return useScans(async (code) => onTube(await findOwnTube(code)))
}

/** A refused scan stays on screen until it is dismissed, since whoever scans is looking at the tubes. */
export function Scans({ scans }: { scans: ReturnType<typeof useScans> }) {
  const [typed, setTyped] = useState('')
  return (
    <Stack gap="xs">
      <Group gap="sm" wrap="nowrap">
        <ScanField
          aria-label="Código do tubo"
          placeholder="Leia ou digite o código do tubo"
          autoFocus
          w={300}
          flex="none"
          value={typed}
          onChange={setTyped}
          onScan={scans.scan}
        />
        <Text role="status" size="sm" c="dimmed">
          {scans.done}
        </Text>
      </Group>
      {scans.problems.length > 0 && (
        <Alert
          color="red"
          p="xs"
          title="Leituras que não entraram"
          withCloseButton
          closeButtonLabel="Dispensar o aviso"
          onClose={scans.dismiss}
          style={{ whiteSpace: 'pre-line' }}
        >
          {scans.problems.join('\n')}
        </Alert>
      )}
    </Stack>
  )
}
