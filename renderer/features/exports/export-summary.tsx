import { Text } from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import type { ExportRequest } from '../../../electron/domain/exports/schemas.ts'
import { counted } from '../../ui/format.ts'
import { useCall } from '../../ui/use-call.ts'

/** How much the chosen records hold, so that nobody saves an empty or a partial file unawares. */
export function ExportSummary({
  filters,
  allData,
  includeRelations,
}: Pick<ExportRequest, 'filters' | 'allData' | 'includeRelations'>) {
  const { data, isError } = useCall(
    'exports.count',
    { filters, allData },
    { placeholderData: keepPreviousData, staleTime: 0, gcTime: 0 },
  )
  const parts = data && [
    counted(data.hospedeiros, 'hospedeiro'),
    counted(data.amostras, 'amostra'),
    ...(includeRelations
      ? [counted(data.aliquotas, 'alíquota'), counted(data.diagnosticos, 'diagnóstico')]
      : []),
  ]
  return (
    <Text size="sm" c="dimmed" role="status">
      {parts?.join(' · ') ?? (isError ? 'Não foi possível contar os registros.' : 'Contando os registros...')}
    </Text>
  )
}
