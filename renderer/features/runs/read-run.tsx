import { Alert, Anchor, Button, Paper, Tabs, Text } from '@mantine/core'
import { useMemo, useState } from 'react'
import { Link, useSearchParams } from 'react-router-dom'
import { formatDate } from '../../../electron/domain/parse/date.ts'
import { pathogenTargets, REPLICATE_RULES, type Target } from '../../../electron/domain/runs/assay.ts'
import {
  answersFor,
  judgeRun,
  type Result,
  toRepeat,
  type Verdict,
  wellKey,
} from '../../../electron/domain/runs/calls.ts'
import { holdsSubject, usualReplicates, type Well } from '../../../electron/domain/runs/layout.ts'
import type { Run } from '../../../electron/domain/runs/schemas.ts'
import { Attachments } from '../../ui/attachments/attachments.tsx'
import { confirm } from '../../ui/confirm.tsx'
import { formatInstant } from '../../ui/format.ts'
import { notifyError } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { NEW_RUN } from '../../ui/run-links.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'
import { ReportButton } from '../result-reports/report-button.tsx'
import { FileButtons, FileZone, useInstrumentFile, useKnownColumns } from './instrument-file.tsx'
import { RUN_READS, StateBadge } from './parts.tsx'
import { ReadPanel } from './read-panel.tsx'
import { ReadPlate } from './read-plate.tsx'
import { OverruleDialog, ReleaseDialog } from './review-dialogs.tsx'
import { RunMenu } from './run-menu.tsx'
import { RunTests } from './run-tests.tsx'
import classes from './runs.module.css'
import { useRunChange } from './use-run-change.ts'
import { VerdictTable } from './verdict-table.tsx'

function describe({ rules, event_date, released_at, released_by }: Run): string {
  return [
    rules.name,
    event_date && formatDate(event_date),
    released_at
      ? `liberada por ${released_by} em ${formatInstant(released_at)}`
      : 'nada conta até a liberação',
  ]
    .filter(Boolean)
    .join(' · ')
}

export function ReadRun({ run }: { run: Run }) {
  const { uuid, version, rules } = run
  const invalidate = useInvalidate()
  const [, setParams] = useSearchParams()
  const knownColumns = useKnownColumns()
  const judgement = useMemo(() => judgeRun(run), [run])
  const [selected, setSelected] = useState<string[]>([])
  const [dialog, setDialog] = useState<Verdict | 'release' | null>(null)
  const marking = useAction('runs.mark', useRunChange(undefined, notifyError))
  const discarding = useAction(
    'runs.discard',
    useRunChange(() => setParams({}), notifyError),
  )
  const file = useInstrumentFile({
    destination: () => Promise.resolve({ run: uuid }),
    onLoaded: () => invalidate(...RUN_READS),
  })
  const { unread, blocked, verdicts } = judgement
  const isOpen = run.can_change && run.state !== 'released'
  const byEye = isOpen && rules.measure === 'visual'
  const unsettled = new Set(run.state === 'released' ? toRepeat(verdicts) : [])
  const again = run.subjects.filter((each) => unsettled.has(each.uuid))
  const pools = new Set(run.subjects.flatMap(({ kind, uuid }) => (kind === 'pool' ? uuid : [])))
  const hasPositivePool = verdicts.some(({ subject, result }) => result === 'positivo' && pools.has(subject))

  function mark(fresh: { well: string; target: string; seen: Result }[]): void {
    const earlier = run.readings.flatMap(({ well, target, seen }) => (seen ? { well, target, seen } : []))
    const marks = new Map([...earlier, ...fresh].map((each) => [wellKey(each.well, each.target), each]))
    marking.mutate({ uuid, version, marks: [...marks.values()] })
  }
  const markChosen = (wells: Well[], target: Target, seen: Result) =>
    mark(
      wells
        .filter((each) => answersFor(each, target))
        .map(({ well }) => ({ well, target: target.name, seen })),
    )
  // Controls are left out: somebody must have looked at each.
  const blank = run.wells
    .filter(holdsSubject)
    .flatMap(({ well }) =>
      pathogenTargets(rules).flatMap(({ name: target }) =>
        judgement.callOf(well, target) ? [] : { well, target, seen: 'negativo' as const },
      ),
    )

  async function discard(): Promise<void> {
    if (run.state === 'planned') return setParams({})
    const message =
      'A corrida volta a ser só uma placa planejada, sem os valores lidos e sem os resultados alterados.'
    if (!(await confirm({ title: 'Descartar a leitura', message, confirmLabel: 'Descartar', danger: true })))
      return
    // The wrong columns may be the reason, so they are asked for again.
    knownColumns.discard()
    discarding.mutate({ uuid, version })
  }

  const panel = { run, judgement, onOverrule: isOpen && !unread ? setDialog : undefined }
  return (
    <FileZone file={isOpen && !byEye ? file : null}>
      <Page
        title={
          <>
            {run.name} <StateBadge state={run.state} />
          </>
        }
        description={describe(run)}
        actions={
          <>
            <RunMenu
              run={run}
              format={run.format}
              rules={rules}
              prepare={() => Promise.resolve(run)}
              onDiscard={() => void discard()}
            />
            {isOpen && !byEye && unread && <FileButtons file={file} />}
            {byEye && (
              <Button
                variant="default"
                disabled={blank.length === 0 || marking.isPending}
                onClick={() => mark(blank)}
              >
                Marcar os restantes como negativos
              </Button>
            )}
            {isOpen && (
              <Button disabled={Boolean(unread) || marking.isPending} onClick={() => setDialog('release')}>
                Liberar resultados
              </Button>
            )}
            {run.state === 'released' && <ReportButton run={uuid} />}
            {again.length > 0 && (
              <Button
                variant="default"
                component={Link}
                to={NEW_RUN}
                state={{
                  assay: run.assay,
                  format: run.format,
                  replicates: usualReplicates(run.wells),
                  subjects: again.map(({ kind, uuid }) => ({ kind, uuid })),
                }}
              >
                Repetir {again.length} em nova placa
              </Button>
            )}
          </>
        }
      >
        {file.feedback}
        {unread && !byEye && (
          <Alert role="status" color="yellow" py={6} px="sm">
            {unread}
          </Alert>
        )}
        {(!unread || !byEye) &&
          [...blocked].map(([target, why]) => (
            <Alert key={target} color="red" py={6} px="sm">
              <b>{target}</b> fica sem resultados nesta corrida. {why}
            </Alert>
          ))}
        {run.state === 'released' && hasPositivePool && (
          <Alert role="status" color="grape" py={6} px="sm">
            Esta corrida tem pool positivo.{' '}
            <Anchor component={Link} inherit to="/pools?situacao=waiting">
              Ver os tubos que aguardam reteste
            </Anchor>
          </Alert>
        )}
        <div className={classes.bench}>
          <Paper withBorder p="sm">
            <ReadPlate run={run} judgement={judgement} selected={selected} onSelect={setSelected} />
            {unread && byEye && (
              <Text role="status" size="sm" mt="xs">
                {unread}
              </Text>
            )}
          </Paper>
          <ReadPanel
            {...panel}
            selected={selected}
            onMark={byEye ? markChosen : undefined}
            marking={marking.isPending}
          />
        </div>
        <Paper withBorder p="sm">
          <Tabs defaultValue="verdicts" keepMounted={false}>
            <Tabs.List>
              <Tabs.Tab value="verdicts">Resultado de cada tubo</Tabs.Tab>
              {run.state === 'released' && <Tabs.Tab value="tests">Testes nos registros</Tabs.Tab>}
              <Tabs.Tab value="files">Arquivos e observações</Tabs.Tab>
            </Tabs.List>
            <Tabs.Panel value="verdicts">
              <VerdictTable {...panel} />
            </Tabs.Panel>
            <Tabs.Panel value="tests" pt="xs">
              <RunTests run={uuid} />
            </Tabs.Panel>
            <Tabs.Panel value="files" pt="xs">
              <Text size="sm" mb="xs" style={{ whiteSpace: 'pre-line' }}>
                Planejada por {run.created_by} em {formatInstant(run.created_at)}. Réplicas:{' '}
                {REPLICATE_RULES[rules.replicates].toLowerCase()}.
                {run.amount && ` Retirada: ${run.amount} por poço.`}
                {run.notes && `\n${run.notes}`}
              </Text>
              <Attachments entity="run" uuid={uuid} />
            </Tabs.Panel>
          </Tabs>
        </Paper>
        {dialog === 'release' ? (
          <ReleaseDialog run={run} judgement={judgement} onClose={() => setDialog(null)} />
        ) : (
          dialog && <OverruleDialog run={run} verdict={dialog} onClose={() => setDialog(null)} />
        )}
      </Page>
    </FileZone>
  )
}
