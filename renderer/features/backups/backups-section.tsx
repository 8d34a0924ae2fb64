import { Alert, Button, Stack, Text } from '@mantine/core'
import type { BackupStatus } from '../../../electron/domain/backups/schemas.ts'
import { useAppState } from '../../ui/app-state.ts'
import { formatInstant } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { describeAge, hoursSince } from './age.ts'
import { BackupSettingsForm } from './backup-settings.tsx'
import { BackupTable } from './backup-table.tsx'
import { useRestore } from './use-restore.tsx'

const TITLE = 'Cópias de segurança'
const STALE_HOURS = 48

function Backups({ status }: { status: Extract<BackupStatus, { supported: true }> }) {
  const { mode, lab } = useAppState().connection
  const embedded = mode !== 'remote'
  const elsewhere = lab
    ? `As cópias ficam no computador ${lab.computer}. É nele que se restaura uma cópia, ou se escolhe outra pasta.`
    : 'Para restaurar, pare o servidor e use nele o comando "bionabio restore".'
  const start = useAction('backups.start', {
    invalidates: ['backups.status'],
    onError: (error) => notifyError(error),
  })
  const restorer = useRestore()
  const [last] = status.backups
  return (
    <Stack gap="sm">
      <Panel
        title={TITLE}
        description="Uma cópia é feita a cada dia e antes de cada atualização do banco, com os documentos enviados. Além das diárias e das manuais mais recentes, contadas à parte, fica a última de cada um dos 12 últimos meses."
        actions={
          <Button loading={status.running || start.isPending} onClick={() => start.mutate(undefined)}>
            Fazer cópia agora
          </Button>
        }
      >
        <Alert role="status" color={last && hoursSince(last.made_at) < STALE_HOURS ? 'green' : 'yellow'}>
          {last
            ? `Última cópia boa: ${describeAge(last.made_at)} (${formatInstant(last.made_at)}).`
            : 'Ainda não há nenhuma cópia de segurança.'}
        </Alert>
        {status.failure && (
          <ErrorAlert
            title={`A tentativa de ${formatInstant(status.failure.at)} falhou`}
            error={status.failure.message}
          />
        )}
        <BackupSettingsForm
          key={status.folder}
          folder={status.folder}
          sameDisk={status.same_disk}
          keep={status.keep}
          embedded={embedded}
          fixedFolder={lab !== null}
        />
      </Panel>
      <Panel
        title="Cópias verificadas"
        description={!embedded && elsewhere}
        actions={
          embedded && (
            <Button variant="default" loading={restorer.busy} onClick={() => void restorer.restoreFromFile()}>
              Restaurar de um arquivo…
            </Button>
          )
        }
      >
        <BackupTable
          backups={[...status.backups, ...status.replaced].sort((a, b) => b.made_at.localeCompare(a.made_at))}
          restorer={embedded ? restorer : undefined}
        />
      </Panel>
    </Stack>
  )
}

export default function BackupsSection() {
  const status = useCall('backups.status', undefined, {
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data?.supported && state.data.running ? 500 : 60_000),
  })
  return (
    <Loaded query={status}>
      {(data) =>
        data.supported ? (
          <Backups status={data} />
        ) : (
          <Panel title={TITLE}>
            <Text size="sm">
              Este servidor usa PostgreSQL. As cópias de segurança são feitas por quem administra o banco, com
              as ferramentas dele, como o pg_dump. Os documentos enviados ficam no próprio banco.
            </Text>
          </Panel>
        )
      }
    </Loaded>
  )
}
