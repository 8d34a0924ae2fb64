import { Button, Group, Stack, Title } from '@mantine/core'
import { useAppState } from '../../ui/app-state.ts'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { BackupTable } from './backup-table.tsx'
import { useRestore } from './use-restore.tsx'

const SHOWN = 6

export default function Recovery() {
  const backups = useCall('backups.restorable', undefined, { gcTime: 0 })
  const restorer = useRestore()
  const onCopy = useAppState().connection.mode === 'field'
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Title order={2}>Cópias de segurança mais recentes</Title>
        {!onCopy && (
          <Button variant="default" loading={restorer.busy} onClick={() => void restorer.restoreFromFile()}>
            Restaurar de um arquivo…
          </Button>
        )}
      </Group>
      <Loaded query={backups} height={80}>
        {(list) => <BackupTable backups={list.slice(0, SHOWN)} restorer={restorer} />}
      </Loaded>
    </Stack>
  )
}
