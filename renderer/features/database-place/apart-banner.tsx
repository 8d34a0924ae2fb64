import { Button, Group } from '@mantine/core'
import { Link } from 'react-router-dom'
import { useAppState } from '../../ui/app-state.ts'
import { Banner } from '../../ui/banner.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'

const KEY = 'database.apartDismissed'

export default function ApartBanner() {
  const { database } = useAppState()
  const dismissed = useCall('workstationDrafts.read', { key: KEY })
  const write = useAction('workstationDrafts.write', { onSuccess: () => dismissed.refetch() })
  // One more database is news again.
  const situation = JSON.stringify([database?.offer, database?.keptApartBy])
  if (dismissed.isPending || dismissed.data === situation) return null

  return (
    <Banner
      action={
        <Group gap="xs" wrap="nowrap" flex="none">
          <Button component={Link} to="/configuracoes" size="compact-xs">
            Ver em Configurações
          </Button>
          <Button
            size="compact-xs"
            variant="default"
            onClick={() => write.mutate({ key: KEY, value: situation })}
          >
            Dispensar
          </Button>
        </Group>
      }
    >
      <b>Este computador tem mais de um banco de dados.</b> Outra conta do sistema não vê os mesmos registros
      que esta.
    </Banner>
  )
}
