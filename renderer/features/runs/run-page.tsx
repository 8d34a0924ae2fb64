import { Alert, Button, Group, Paper, Text } from '@mantine/core'
import { useState } from 'react'
import { Navigate, useParams, useSearchParams } from 'react-router-dom'
import type { Run } from '../../../electron/domain/runs/schemas.ts'
import { Page } from '../../ui/page.tsx'
import { Loaded, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { ReportButton } from '../result-reports/report-button.tsx'
import { asDraft, PlanEditor, usePlanDraft } from './plan-editor.tsx'
import { ReadRun } from './read-run.tsx'
import { RunTests } from './run-tests.tsx'

/** Unsaved changes come back by themselves, unless someone has saved the run since: then the person chooses. */
function PlannedRun({ run }: { run: Run }) {
  const draft = usePlanDraft(run.uuid)
  const assays = useCall('assays.list', undefined, { gcTime: 0 })
  const [choice, setChoice] = useState<'mine' | 'saved' | null>(null)
  if (!draft.ready) return <LoadingState />
  const mine = draft.initial
  const showsMine = mine && (choice ?? (mine.version === run.version ? 'mine' : 'saved')) === 'mine'
  const notice = mine && (
    <Alert role="status" color="yellow" py={4} px="sm">
      <Group gap="xs">
        <Text size="sm" flex={1}>
          {showsMine
            ? 'Esta placa inclui alterações suas que não tinham sido salvas.'
            : 'Esta é a placa como foi salva. Você tinha outra versão dela, não salva.'}
        </Text>
        <Button size="compact-sm" variant="default" onClick={() => setChoice(showsMine ? 'saved' : 'mine')}>
          {showsMine ? 'Voltar à que está salva' : 'Usar a minha'}
        </Button>
      </Group>
    </Alert>
  )
  return (
    <Loaded query={assays}>
      {(all) => (
        <PlanEditor
          key={choice}
          run={run}
          assays={all}
          opening={showsMine ? mine : asDraft(run)}
          notice={notice}
        />
      )}
    </Loaded>
  )
}

function TypedRun({ uuid, name }: { uuid?: string; name?: string }) {
  return (
    <Page
      title={name || 'Corrida sem nome'}
      description="Resultados digitados ou importados, sem placa."
      actions={uuid ? <ReportButton run={uuid} /> : name && <ReportButton run_name={name} />}
    >
      <Paper withBorder p="sm">
        <RunTests run={uuid} name={name} />
      </Paper>
    </Page>
  )
}

function StoredRun({ uuid }: { uuid: string }) {
  const [params] = useSearchParams()
  const query = useCall('runs.read', { uuid }, { gcTime: 0 })
  return (
    <Loaded query={query}>
      {({ run }) => {
        if (!run) return <TypedRun uuid={uuid} />
        const isMarking = params.has('anotar') && run.rules.measure === 'visual'
        return run.state === 'planned' && !isMarking ? (
          <PlannedRun key={run.version} run={run} />
        ) : (
          <ReadRun run={run} />
        )
      }}
    </Loaded>
  )
}

export default function RunPage() {
  const { uuid } = useParams()
  const [params] = useSearchParams()
  const name = params.get('nome')
  if (uuid) return <StoredRun key={uuid} uuid={uuid} />
  return name ? <TypedRun name={name} /> : <Navigate to="/corridas" replace />
}
