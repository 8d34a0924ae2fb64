import { Alert, Button, Group, Paper, Stack, Text } from '@mantine/core'
import { IconDownload, IconFileExport } from '@tabler/icons-react'
import { useSearchParams } from 'react-router-dom'
import { EXPORT_FORMATS } from '../../../electron/domain/exports/formats.ts'
import { type ExportJob, isUnfinished, KEPT_DAYS } from '../../../electron/domain/exports/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { formatFileSize, formatInstant } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorAlert, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { ProgressBar, SavedAlert } from './export-status.tsx'
import { useExport } from './use-export.ts'

const POLL_MS = 1000

function JobCard({ job, linked }: { job: ExportJob; linked: boolean }) {
  const save = useExport('exports.saveJob')
  const remove = useAction('exports.deleteJob', {
    invalidates: ['exports.jobs'],
    onError: (error) => notifyError(error),
  })
  const unfinished = isUnfinished(job)
  const facts = [
    job.allData ? 'Todos os dados' : 'Seus registros',
    `pedida em ${formatInstant(job.created_at)}`,
    ...(job.status === 'completed'
      ? [
          formatFileSize(job.files.reduce((sum, { size }) => sum + size, 0)),
          `disponível até ${formatInstant(job.expires_at)}`,
        ]
      : []),
  ]
  async function discard(): Promise<void> {
    const question = {
      title: 'Excluir exportação',
      message: 'O arquivo será excluído do servidor. Os registros não mudam.',
      confirmLabel: 'Excluir',
      danger: true,
    }
    if (job.status !== 'completed' || (await confirm(question))) remove.mutate({ id: job.id })
  }

  return (
    <Paper
      component="section"
      aria-label={job.stem}
      withBorder
      p="md"
      bd={linked ? '1px solid var(--mantine-primary-color-filled)' : undefined}
    >
      <Stack gap="sm">
        <Group justify="space-between" gap="xs" wrap="nowrap">
          <div>
            <Text fw={600}>{EXPORT_FORMATS[job.format].label}</Text>
            <Text size="sm" c="dimmed">
              {facts.join(' · ')}
            </Text>
          </div>
          <Group gap="xs" flex="none">
            <Button
              variant="default"
              loading={remove.isPending}
              disabled={save.isPending}
              onClick={() => void discard()}
            >
              {unfinished ? 'Cancelar' : 'Excluir'}
            </Button>
            {job.status === 'completed' && (
              <Button
                leftSection={<IconDownload size={16} />}
                autoFocus={linked}
                loading={save.isPending}
                onClick={() => save.mutate({ id: job.id })}
              >
                Salvar arquivo
              </Button>
            )}
          </Group>
        </Group>
        {unfinished && (
          <ProgressBar
            progress={{ stage: job.status === 'queued' ? 'queued' : 'writing', fraction: job.progress }}
          />
        )}
        {save.progress && <ProgressBar progress={save.progress} onCancel={save.cancel} />}
        <ErrorAlert error={job.error ? `Erro ao exportar: ${job.error}` : save.error} />
        {save.data && <SavedAlert saved={save.data} />}
      </Stack>
    </Paper>
  )
}

export default function ExportsPage() {
  const linkedId = useSearchParams()[0].get('id')
  const jobs = useCall('exports.jobs', undefined, {
    gcTime: 0,
    refetchInterval: ({ state }) => (state.data?.some(isUnfinished) ? POLL_MS : false),
  })
  return (
    <Page
      title="Minhas exportações"
      description={`Os arquivos gerados em segundo plano ficam disponíveis por ${KEPT_DAYS} dias.`}
      width={960}
    >
      <Loaded query={jobs}>
        {(list) => (
          <>
            {linkedId && !list.some(({ id }) => id === linkedId) && (
              <Alert color="yellow" p="sm">
                A exportação desta mensagem expirou ou foi excluída. Exporte de novo no Banco de Amostras.
              </Alert>
            )}
            {list.length === 0 && (
              <EmptyState
                icon={IconFileExport}
                title="Nenhuma exportação em segundo plano"
                description='No Banco de Amostras, clique em Exportar e marque "Exportar em segundo plano".'
              />
            )}
            {list.map((job) => (
              <JobCard key={job.id} job={job} linked={job.id === linkedId} />
            ))}
          </>
        )}
      </Loaded>
    </Page>
  )
}
