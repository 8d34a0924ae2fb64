import { useQueryClient } from '@tanstack/react-query'
import { hasCode } from '../../../electron/domain/app-error.ts'
import { fullId, speciesName } from '../../../electron/domain/records/display.ts'
import type { ListedRecord, RecordPage, Subject } from '../../../electron/domain/records/schemas.ts'
import { useCapability } from '../../ui/app-state.ts'
import { confirm } from '../../ui/confirm.tsx'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'

const REFRESH_DELAY_MS = 100

/** Asks, removes, and takes the row off the screen before the list is read again. */
export function useRemoval(kind: Subject['kind'], onRemoved: (record: ListedRecord) => void) {
  const hasBin = useCapability('records')
  const client = useQueryClient()
  const invalidate = useInvalidate()
  const removal = useAction('records.delete', {
    onError(error) {
      const prefix = hasCode(error, 'UNKNOWN_ERROR') ? 'Erro inesperado' : 'Erro ao remover registro'
      notifyError(error.message || 'Erro desconhecido', prefix)
      if (error.status === 404) void invalidate('records.')
    },
  })

  return async (record: ListedRecord): Promise<void> => {
    const agreed = await confirm({
      title: 'Remover registro',
      message: `Tem certeza que deseja remover o registro ${fullId(record)} (${speciesName(record)})?${
        hasBin ? ' Ele irá para a lixeira, de onde você poderá restaurá-lo.' : ''
      }`,
      confirmLabel: 'Remover',
      danger: true,
    })
    if (!agreed) return
    // `mutateAsync`, because the callbacks of `mutate` are dropped when a second removal starts meanwhile.
    const removed = await removal.mutateAsync({ kind, id: record.id }).then(
      () => true,
      () => false,
    )
    if (!removed) return
    client.setQueriesData<RecordPage>(
      { queryKey: ['records.list'], type: 'active' },
      (page) => page && { ...page, results: page.results.filter(({ id }) => id !== record.id) },
    )
    onRemoved(record)
    notifySuccess('Registro removido com sucesso!')
    setTimeout(() => void invalidate('records.'), REFRESH_DELAY_MS)
  }
}
