import type { Copy } from '../../../electron/domain/backups/schemas.ts'
import type { BackupChoice } from '../../../preload/channels/backups.ts'
import { call } from '../../ui/call.ts'
import { confirm } from '../../ui/confirm.tsx'
import { formatInstant } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { useAction } from '../../ui/use-call.ts'

export interface Restorer {
  restoreListed(copy: Pick<Copy, 'name' | 'made_at'>): Promise<void>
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
      message: `Os dados voltam ao que eram ${description}. As contas e as senhas continuam as mais recentes, e será preciso entrar de novo. O banco atual fica guardado.`,
      confirmLabel: 'Restaurar',
      danger: true,
    })
    if (confirmed) action.mutate(choice)
  }

  async function restoreFromFile(): Promise<void> {
    const file = await call('backups.chooseFile').catch(notifyError)
    if (file) await restore({ fileId: file.id }, `no arquivo ${file.name}`)
  }

  const restoreListed = ({ name, made_at }: Pick<Copy, 'name' | 'made_at'>) =>
    restore({ name }, `em ${formatInstant(made_at)}`)

  return { restoreListed, restoreFromFile, busy: action.isPending }
}
