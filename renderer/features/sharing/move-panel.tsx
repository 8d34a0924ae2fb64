import { Button, List, Text } from '@mantine/core'
import { useState } from 'react'
import type { ValueOf } from '../../../preload/contract.ts'
import { useAppState } from '../../ui/app-state.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError, ShowInFolderButton } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { useAction } from '../../ui/use-call.ts'
import { PackDialog } from './pack-dialog.tsx'

type Packed = ValueOf<'sharing.pack'>

function NextSteps({ packed }: { packed: Packed }) {
  return (
    <List type="ordered" size="sm" spacing={4}>
      <List.Item>
        Leve ao novo computador a pasta inteira{' '}
        {packed ? (
          <>
            <Text span inherit fw={600} style={{ overflowWrap: 'anywhere' }}>
              {packed.folder}
            </Text>
            . <ShowInFolderButton file={packed.backup} />
          </>
        ) : (
          'cujo nome começa com BIONABIO-mudanca.'
        )}
      </List.Item>
      <List.Item>
        Instale e abra o BIONABIO nele, escolha “Trazer o laboratório de outro computador” e digite a frase
        secreta.
      </List.Item>
      <List.Item>
        Os computadores já pareados encontram o novo sozinhos, e cada pessoa entra de novo.
      </List.Item>
      <List.Item>Conecte este computador ao novo, em Configurações, e apague a pasta do pen drive.</List.Item>
    </List>
  )
}

export function MovePanel() {
  const { movedAt } = useAppState().sharing
  const [packing, setPacking] = useState(false)
  const [packed, setPacked] = useState<Packed>(null)
  const cancel = useAction('sharing.cancelMove', { onError: (error) => notifyError(error) })
  const moved = movedAt !== null && !packing

  async function cancelMove(): Promise<void> {
    const confirmed = await confirm({
      title: 'Desistir da mudança',
      message:
        'Este computador volta a ser o do laboratório. Só desista se o novo não está em uso: o que foi salvo lá não vem para cá, e com os dois ligados os registros se dividiriam entre eles.',
      confirmLabel: 'Desistir da mudança',
      danger: true,
    })
    if (confirmed) cancel.mutate(undefined)
  }

  return (
    <Panel
      title="Mudar de computador"
      description={
        moved
          ? 'A cópia está pronta. Falta pouco:'
          : 'Leva os registros, as contas, os anexos e as chaves para outro computador, que fica no lugar deste.'
      }
      actions={
        moved ? (
          <Button variant="default" loading={cancel.isPending} onClick={() => void cancelMove()}>
            Desistir da mudança
          </Button>
        ) : (
          <Button variant="default" onClick={() => setPacking(true)}>
            Preparar a mudança…
          </Button>
        )
      }
    >
      {moved && <NextSteps packed={packed} />}
      {packing && <PackDialog onPacked={setPacked} onClose={() => setPacking(false)} />}
    </Panel>
  )
}
