import { Badge, Button, Group, Paper, SimpleGrid, Tabs, Text } from '@mantine/core'
import { IconArrowBackUp } from '@tabler/icons-react'
import { useState } from 'react'
import {
  emptyTally,
  OUTCOMES,
  type Outcome,
  type Tally,
} from '../../../../electron/domain/imports/outcomes.ts'
import { hasDecisions } from '../../../../electron/domain/imports/jobs.ts'
import { withLeftOut } from '../../../../electron/domain/imports/result.ts'
import type { CheckReport, ProblemGroup, RowCounts } from '../../../../electron/domain/imports/review.ts'
import { counted, formatCount } from '../../../../electron/domain/counts.ts'
import { OUTCOME_LABELS } from '../../../../electron/domain/imports/wording.ts'
import type { FlowState, StepProps } from '../import-flow.ts'
import classes from '../imports.module.css'
import { FileHeading, FlowMessages, ProgressLine } from '../parts.tsx'
import { SaveRefusedButton } from '../save-refused-button.tsx'
import { ChangesPanel } from './changes-panel.tsx'
import { ProblemsPanel } from './problems-panel.tsx'
import { SummaryPanel } from './summary-panel.tsx'

const OUTCOME_COLORS: Partial<Record<Outcome, string>> = {
  created: 'forest',
  updated: 'blue',
  conflict: 'orange',
  refused: 'red',
}

function rowsDetail(
  { total, valid, refused, skipped, filtered }: RowCounts,
  { total: outcomes }: Tally,
): string {
  const byServer = outcomes.refused - refused
  const others = [
    refused > 0 && counted(refused, 'recusada'),
    skipped > 0 && counted(skipped, 'ignorada'),
    filtered > 0 && `${formatCount(filtered)} fora do filtro`,
  ]
  const checked = `${counted(total, 'linha')} no arquivo: ${[counted(valid, 'válida'), ...others].filter(Boolean).join(', ')}`
  return byServer > 0
    ? `${checked}. Das válidas, o banco de dados recusa ${counted(byServer, 'registro')}.`
    : checked
}

/** Until the server has answered, only what the check itself refused is known. */
function CountTiles({ tally, compared }: { tally: Tally; compared: boolean }) {
  return (
    <SimpleGrid cols={OUTCOMES.length} spacing="xs">
      {OUTCOMES.map((outcome) => {
        const count = tally.total[outcome]
        return (
          <Paper
            key={outcome}
            role="group"
            aria-label={OUTCOME_LABELS[outcome]}
            withBorder
            radius="sm"
            px="sm"
            py={4}
          >
            <Group gap="xs" justify="space-between" wrap="nowrap">
              <Text size="sm" c="dimmed" truncate>
                {OUTCOME_LABELS[outcome]}
              </Text>
              <Text size="lg" fw={650} c={count > 0 ? OUTCOME_COLORS[outcome] : 'dimmed'}>
                {compared || count > 0 ? formatCount(count) : '–'}
              </Text>
            </Group>
          </Paper>
        )
      })}
    </SimpleGrid>
  )
}

function verdictOf({ comparison }: FlowState, report: CheckReport, hasErrors: boolean, tally: Tally): string {
  const { created, updated, conflict } = tally.total
  if (report.rows.total === 0) return 'O arquivo não tem nenhuma linha de dados abaixo do cabeçalho.'
  if (hasErrors) return 'Há erros. Corrija-os aqui, ou importe só as linhas válidas.'
  if (report.rows.valid === 0) return 'Nenhuma linha passa pelo filtro do mapeamento.'
  if (!comparison) return 'Falta conferir de novo antes de importar.'
  if (comparison.kind === 'validation')
    return comparison.valid
      ? 'Arquivo válido, pronto para importar.'
      : 'O servidor recusou o arquivo: veja o resumo.'
  if (conflict > 0)
    return `${counted(conflict, 'conflito')} sem decisão. O que não for decidido fica de fora.`
  return created + updated > 0
    ? 'Arquivo válido, pronto para importar.'
    : 'Tudo o que o arquivo traz já está gravado.'
}

function countBadge(count: number, color: string) {
  return (
    count > 0 && (
      <Badge size="sm" color={color}>
        {formatCount(count)}
      </Badge>
    )
  )
}

export function ReviewStep({ flow, state, file, onChangeFile }: StepProps & { onChangeFile: () => void }) {
  const { report, comparison, work, fixes, decisions } = state
  const [chosenTab, setChosenTab] = useState<string | null>(null)
  if (!report) return null

  const preview = comparison?.kind === 'preview' ? comparison : null
  const tally = preview?.tally ?? withLeftOut(emptyTally(), report)
  const groups: ProblemGroup[] = [...report.groups, ...(preview?.groups ?? [])]
  const hasErrors = groups.some(({ severity }) => severity === 'error')
  const problemCount = groups.reduce((sum, { count }) => sum + count, 0)
  const { conflict, updated } = tally.total
  const hasConflicts = conflict > 0 || hasDecisions(decisions)
  const accepted = comparison?.kind === 'validation' ? comparison.valid : preview !== null
  const importing = work?.task === 'import'

  const offered = {
    summary: true,
    problems: groups.length > 0,
    conflicts: preview !== null && hasConflicts,
    updated: updated > 0,
  }
  const firstTab = hasErrors ? 'problems' : offered.conflicts ? 'conflicts' : 'summary'
  const tab = Object.entries(offered).some(([name, shown]) => shown && name === chosenTab)
    ? chosenTab
    : firstTab
  const props = { flow, state, file }

  return (
    <div className={classes.workspace}>
      <FileHeading name={file.name} detail={rowsDetail(report.rows, tally)}>
        {fixes.length > 0 && (
          <Button
            variant="default"
            size="xs"
            disabled={importing}
            leftSection={<IconArrowBackUp size={15} />}
            onClick={() => void flow.review({ fixes: fixes.slice(0, -1) })}
          >
            Desfazer a última correção ({fixes.length})
          </Button>
        )}
        <Button variant="default" size="xs" disabled={importing} onClick={() => flow.editMapping()}>
          Ajustar colunas
        </Button>
        <Button variant="default" size="xs" disabled={importing} onClick={onChangeFile}>
          Trocar arquivo
        </Button>
      </FileHeading>
      <FlowMessages state={state} />
      <CountTiles tally={tally} compared={preview !== null} />

      <Tabs
        variant="outline"
        value={tab}
        onChange={setChosenTab}
        keepMounted={false}
        inert={importing}
        styles={{
          root: { display: 'flex', flexDirection: 'column', flex: 1, minHeight: 0 },
          panel: { flex: 1, minHeight: 0, paddingTop: 8 },
        }}
      >
        <Tabs.List h={40}>
          <Tabs.Tab value="summary">Resumo</Tabs.Tab>
          <Tabs.Tab
            value="problems"
            disabled={!offered.problems}
            rightSection={countBadge(problemCount, hasErrors ? 'red' : 'yellow')}
          >
            Problemas
          </Tabs.Tab>
          <Tabs.Tab
            value="conflicts"
            disabled={!offered.conflicts}
            rightSection={countBadge(conflict, 'orange')}
          >
            Conflitos
          </Tabs.Tab>
          <Tabs.Tab value="updated" disabled={!offered.updated} rightSection={countBadge(updated, 'blue')}>
            Atualizações
          </Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="summary">
          <SummaryPanel
            {...props}
            report={report}
            groups={groups}
            onShowProblems={() => setChosenTab('problems')}
          />
        </Tabs.Panel>
        <Tabs.Panel value="problems">
          <ProblemsPanel {...props} report={report} groups={groups} />
        </Tabs.Panel>
        <Tabs.Panel value="conflicts">
          <ChangesPanel {...props} list="conflicts" />
        </Tabs.Panel>
        <Tabs.Panel value="updated">
          <ChangesPanel {...props} list="updated" />
        </Tabs.Panel>
      </Tabs>

      <Group gap="xs" wrap="nowrap" mih={38}>
        {work ? (
          <ProgressLine {...work} onCancel={() => flow.cancel()} />
        ) : (
          <>
            <Text role="status" size="sm" fw={500} flex={1}>
              {verdictOf(state, report, hasErrors, tally)}
            </Text>
            {!comparison && (report.rows.valid > 0 || state.error || state.notice) && (
              <Button variant="default" onClick={() => flow.retry()}>
                Conferir de novo
              </Button>
            )}
            {(hasErrors || conflict > 0) && <SaveRefusedButton fileId={file.id} />}
          </>
        )}
        {hasErrors && (
          <Button
            variant="light"
            disabled={!accepted || work !== null}
            onClick={() => void flow.commit(true)}
          >
            Importar só as linhas válidas
          </Button>
        )}
        <Button disabled={hasErrors || !accepted || work !== null} onClick={() => void flow.commit(false)}>
          Importar
        </Button>
      </Group>
    </div>
  )
}
