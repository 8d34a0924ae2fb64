import { ActionIcon, Alert, Stack, Table, Text } from '@mantine/core'
import { IconX } from '@tabler/icons-react'
import { Mutex } from 'async-mutex'
import { useState } from 'react'
import { errorMessage } from '../../../electron/domain/app-error.ts'
import { splitPoolCode } from '../../../electron/domain/catalogue/codes.ts'
import { describeRemaining } from '../../../electron/domain/tubes/amounts.ts'
import type { Tube } from '../../../electron/domain/tubes/schemas.ts'
import { describeLocation } from '../../../electron/domain/tubes/whereabouts.ts'
import { call } from '../../ui/call.ts'
import { ScanField } from '../../ui/scan-field.tsx'

export type PiledTube = Tube & { id: number }

/** The one aliquot that a code stands for, or why it cannot join the pile. */
function chooseTube(code: string, found: Tube[]): PiledTube | string {
  const [tube, another] = found.filter((it) => it.is_owner && !it.in_bin)
  if (found.length === 0 && splitPoolCode(code)) return `"${code}" é um pool, e não um tubo.`
  if (found.length === 0) return `Nenhum tubo tem o código "${code}".`
  if (!tube)
    return found.some((it) => it.is_owner)
      ? `O registro de "${code}" está na lixeira.`
      : `"${code}" é de outra pessoa.`
  if (another) return `"${code}" vale para mais de um tubo. Leia a etiqueta da alíquota.`
  return tube.id === null ? `"${code}" é uma amostra sem alíquotas.` : { ...tube, id: tube.id }
}

interface Props {
  tubes: readonly PiledTube[]
  /** Takes a function, as a state's setter does: scans may come faster than the screen is drawn. */
  onChange(update: (tubes: PiledTube[]) => PiledTube[]): void
}

/** Gathers scanned tubes in the order of their scans, each once. A scan that fails stays in view until it is dismissed. */
export function TubePile({ tubes, onChange }: Props) {
  const [typed, setTyped] = useState('')
  const [failed, setFailed] = useState<string[]>([])
  const [queue] = useState(() => new Mutex())

  async function add(code: string): Promise<void> {
    const tube = await call('tubes.find', { code }).then(
      (found) => chooseTube(code, found),
      (error: unknown) => `"${code}": ${errorMessage(error)}`,
    )
    if (typeof tube === 'string') setFailed((all) => [...new Set([...all, tube])])
    else onChange((all) => (all.some(({ id }) => id === tube.id) ? all : [...all, tube]))
  }

  return (
    <Stack gap="xs">
      <ScanField
        label="Código do tubo"
        placeholder="Leia cada tubo, ou digite o código e tecle Enter"
        maw={460}
        autoFocus
        value={typed}
        onChange={setTyped}
        onScan={(code) => void queue.runExclusive(() => add(code))}
      />
      {failed.length > 0 && (
        <Alert
          color="red"
          title="Leituras que não entraram"
          withCloseButton
          closeButtonLabel="Dispensar"
          onClose={() => setFailed([])}
        >
          {failed.map((reason) => (
            <Text key={reason} size="sm">
              {reason}
            </Text>
          ))}
        </Alert>
      )}
      {tubes.length > 0 && (
        <Table
          aria-label="Tubos lidos"
          fz="sm"
          verticalSpacing={4}
          data={{
            head: ['Nº', 'Tubo', 'Animal', 'Material', 'Restam', 'Descong.', 'Onde está', ''],
            // The last scan is the one to check, so it comes first.
            body: tubes
              .map((tube, index) => [
                index + 1,
                tube.code,
                tube.host_code ?? tube.scientific_name,
                tube.material,
                describeRemaining(tube) || 'Não se sabe',
                tube.thaw_count,
                describeLocation(tube),
                <ActionIcon
                  key="remove"
                  size="sm"
                  variant="subtle"
                  color="gray"
                  aria-label={`Tirar ${tube.code} da lista`}
                  onClick={() => onChange((all) => all.filter(({ id }) => id !== tube.id))}
                >
                  <IconX size={14} />
                </ActionIcon>,
              ])
              .reverse(),
          }}
        />
      )}
    </Stack>
  )
}
