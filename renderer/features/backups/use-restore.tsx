import type { BackupChoice } from '../../../preload/channels/backups.ts'
import { call } from '../../ui/call.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

export interface Restorer {
  restore(choice: BackupChoice, description: string): Promise<void>
  restoreFromFile(): Promise<void>
  busy: boolean
}

export function useRestore(): Restorer {
  // A restore ends the sign-in that asked for it, and with it the call.
  const action = useAction('backups.restore', {
    onError: (error) => error.code !== 'AUTH_ERROR' && notifyError(error),
  })

  async function restore(choice: BackupChoice, description: string): Promise<void> {
    const confirmed = await confirm({
      title: 'Restaurar cópia de segurança',
      message: `Os dados, as contas e as senhas voltam ao que eram ${description}, e será preciso entrar de novo. O banco atual fica guardado na subpasta "replaced" da pasta de dados, e pode ser restaurado depois.`,
      confirmLabel: 'Restaurar',
      danger: true,
    })
    if (confirmed) action.mutate(choice)
  }

  async function restoreFromFile(): Promise<void> {
    const file = await call('backups.chooseFile').catch(notifyError)
    if (file) await restore({ fileId: file.id }, `no arquivo ${file.name}`)
  }

  return { restore, restoreFromFile, busy: action.isPending }
}
