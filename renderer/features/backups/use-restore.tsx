import type { Copy } from '../../../electron/domain/backups/schemas.ts'
import { describeConnected } from '../../../electron/domain/sharing/status.ts'
import type { BackupChoice } from '../../../preload/channels/backups.ts'
import { appState } from '../../ui/app-state.ts'
import { call } from '../../ui/call.ts'
import { confirm } from '../../ui/confirm.tsx'
import { formatInstant } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'
import { askPassphrase } from './passphrase-dialog.tsx'

export interface Restorer {
  restoreListed(copy: Pick<Copy, 'name' | 'made_at'>): Promise<void>
  restoreFromFile(): Promise<void>
  /** Onto a computer with no lab of its own, where nothing is replaced. */
  bringLab(): Promise<void>
  busy: boolean
}

async function chooseFile(): Promise<{ choice: BackupChoice; name: string } | null> {
  const file = await call('backups.chooseFile').catch(notifyError)
  const keys = file && (file.hasKeys ? await askPassphrase(file.id) : {})
  return file && keys ? { choice: { fileId: file.id, ...keys }, name: file.name } : null
}

export function useRestore(): Restorer {
  // A restore ends the sign-in that asked for it, and with it the call.
  const action = useAction('backups.restore', {
    onError: (error) => error.code !== 'AUTH_ERROR' && notifyError(error),
  })

  async function restore(choice: BackupChoice, description: string): Promise<void> {
    const { shared } = appState().sharing
    const onCopy = appState().connection.mode === 'field'
    const confirmed = await confirm({
      title: 'Restaurar cópia de segurança',
      message: (
        <>
          Os dados voltam ao que eram {description}. As contas e as senhas continuam as mais recentes, e será
          preciso entrar de novo. O banco atual fica guardado.
          {onCopy && (
            <p>
              <b>O que foi feito depois disso, e não chegou ao laboratório, não volta.</b> O que chegou volta
              na próxima sincronização.
            </p>
          )}
          {shared && (
            <p>
              <b>{describeConnected(shared.connected)}</b> A restauração vale para todo o laboratório.
            </p>
          )}
        </>
      ),
      confirmLabel: 'Restaurar',
      danger: true,
    })
    if (confirmed) action.mutate(choice)
  }

  async function restoreFromFile(): Promise<void> {
    const chosen = await chooseFile()
    if (chosen) await restore(chosen.choice, `no arquivo ${chosen.name}`)
  }

  async function bringLab(): Promise<void> {
    const ready = await confirm({
      title: 'Trazer o laboratório de outro computador',
      message:
        'No computador antigo, um administrador abre Administração, “Compartilhar na rede” e “Preparar a mudança”. Depois, escolha aqui o arquivo .sqlite da pasta criada. Se o antigo não liga mais, escolha a mais recente das cópias de segurança dele, sem tirá-la da pasta em que está.',
      confirmLabel: 'Escolher o arquivo…',
    })
    const chosen = ready && (await chooseFile())
    if (chosen) action.mutate(chosen.choice)
  }

  const restoreListed = ({ name, made_at }: Pick<Copy, 'name' | 'made_at'>) =>
    restore({ name }, `em ${formatInstant(made_at)}`)

  return { restoreListed, restoreFromFile, bringLab, busy: action.isPending }
}
