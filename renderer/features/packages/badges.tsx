import { Badge, Group } from '@mantine/core'
import { counted } from '../../../electron/domain/counts.ts'
import type { Package } from '../../../electron/domain/packages/schemas.ts'

export function ArrivalBadges({ pack: { tube_count, received_count, missing_count } }: { pack: Package }) {
  return (
    <Group gap={4}>
      {received_count + missing_count < tube_count && <Badge color="blue">A receber</Badge>}
      {received_count > 0 && (
        <Badge color="forest">{received_count < tube_count ? 'Recebida em parte' : 'Recebida'}</Badge>
      )}
      {missing_count > 0 && <Badge color="red">{counted(missing_count, 'não chegou', 'não chegaram')}</Badge>}
    </Group>
  )
}
