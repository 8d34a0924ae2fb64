import { Badge, Box, Button, Group, Stack, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconHistory } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { type ImportEntry, STAGE_LABELS, type UndoResult } from '../../../../electron/domain/imports/jobs.ts'
import { OUTCOMES } from '../../../../electron/domain/imports/outcomes.ts'
import { unmeasured } from '../../../../electron/domain/imports/progress.ts'
import { formatCount } from '../../../../electron/domain/counts.ts'
import { OUTCOME_LABELS } from '../../../../electron/domain/imports/wording.ts'
import { confirm } from '../../../ui/confirm.tsx'
import { formatInstant } from '../../../ui/format.ts'
import { PageHeader } from '../../../ui/page.tsx'
import { EmptyState, ErrorAlert, Loaded } from '../../../ui/states.tsx'
import { useAction, useCall } from '../../../ui/use-call.ts'
import classes from '../imports.module.css'
import { Pager } from '../../../ui/pager.tsx'
import { ProgressLine } from '../parts.tsx'
import { useOutdateRecords } from '../use-outdate-records.ts'
import { UndoReport } from './undo-report.tsx'

const PAGE_SIZE = 20
const QUESTIONS = {
  undo: {
    verb: 'Desfazer',
    message:
      'O que ela criou será removido, e o que ela alterou voltará ao valor anterior. O que alguém editou, usou ou importou de novo depois fica como está, e aparece em uma lista. Ela poderá ser refeita.',
  },
  redo: {
    verb: 'Refazer',
    message:
      'Os registros removidos voltam, com os mesmos códigos, e os valores da planilha são gravados de novo. O que alguém editou ou cadastrou de novo depois fica como está, e aparece em uma lista.',
  },
}

function countsOf({ counts: { total } }: ImportEntry): string {
  return OUTCOMES.filter((outcome) => total[outcome] > 0)
    .map((outcome) => `${OUTCOME_LABELS[outcome]}: ${formatCount(total[outcome])}`)
    .join(' · ')
}

export function ImportHistory({ onBack }: { onBack: () => void }) {
  const outdateRecords = useOutdateRecords()
  const [page, setPage] = useState(1)
  const [progress, setProgress] = useState(unmeasured(STAGE_LABELS.undoing))
  const [shown, setShown] = useState<ImportEntry | null>(null)
  const history = useCall(
    'imports.history',
    { page, page_size: PAGE_SIZE },
    { placeholderData: keepPreviousData, staleTime: 0 },
  )
  const undo = useAction('imports.undo', { onProgress: setProgress, onSuccess: outdateRecords })

  async function ask(entry: ImportEntry): Promise<void> {
    const redo = entry.undo !== null
    const { verb, message } = QUESTIONS[redo ? 'redo' : 'undo']
    const title = `${verb} a importação de ${entry.file_name}?`
    if (!(await confirm({ title, message, confirmLabel: `${verb} a importação`, danger: !redo }))) return
    setProgress(unmeasured(STAGE_LABELS[redo ? 'redoing' : 'undoing']))
    const show = (result: UndoResult) =>
      setShown({ ...entry, undo: redo ? null : result, redo: redo ? result : null })
    undo.mutate({ id: entry.id, redo }, { onSuccess: show })
  }

  const last = shown?.undo ?? shown?.redo
  if (shown && last) return <UndoReport entry={shown} undo={last} onBack={() => setShown(null)} />

  const row = (entry: ImportEntry) => (
    <Table.Tr key={entry.id}>
      <Table.Td>
        <Text size="sm" fw={500} style={{ overflowWrap: 'anywhere' }}>
          {entry.file_name}{' '}
          {entry.undo && (
            <Badge component="span" size="sm" color="gray">
              Desfeita
            </Badge>
          )}
        </Text>
        <Text size="xs" c="dimmed">
          {countsOf(entry)}
        </Text>
      </Table.Td>
      <Table.Td>
        <Text size="sm">{entry.user_name}</Text>
        <Text size="xs" c="dimmed" truncate>
          {entry.workstation}
        </Text>
      </Table.Td>
      <Table.Td>{formatInstant(entry.at)}</Table.Td>
      <Table.Td>
        <Group gap={4} justify="flex-end" wrap="nowrap">
          {(entry.undo ?? entry.redo) && (
            <Button size="xs" variant="subtle" onClick={() => setShown(entry)}>
              Detalhes
            </Button>
          )}
          {(entry.can_undo || entry.can_redo) && (
            <Button size="xs" variant="default" disabled={undo.isPending} onClick={() => void ask(entry)}>
              {entry.undo ? 'Refazer' : 'Desfazer'}
            </Button>
          )}
        </Group>
      </Table.Td>
    </Table.Tr>
  )

  return (
    <Stack gap="sm">
      <PageHeader
        order={3}
        title="Histórico de importações"
        actions={
          <Button size="xs" variant="default" autoFocus disabled={undo.isPending} onClick={onBack}>
            Voltar
          </Button>
        }
      />
      <ErrorAlert
        error={undo.error}
        title={`A importação não foi ${undo.variables?.redo ? 'refeita' : 'desfeita'}`}
      />
      {undo.isPending && <ProgressLine progress={progress} onCancel={undo.cancel} />}
      <Loaded query={history}>
        {({ results, count }) =>
          count === 0 ? (
            <EmptyState
              icon={IconHistory}
              title="Nenhuma importação ainda"
              description="Cada arquivo importado aparece aqui, e pode ser desfeito."
            />
          ) : (
            <>
              <Box
                role="region"
                aria-label="Importações"
                tabIndex={0}
                className={classes.pane}
                mah="calc(100dvh - 280px)"
              >
                <Table stickyHeader layout="fixed">
                  <Table.Thead>
                    <Table.Tr>
                      <Table.Th>Arquivo</Table.Th>
                      <Table.Th w={180}>Quem</Table.Th>
                      <Table.Th w={170}>Quando</Table.Th>
                      <Table.Th w={190}>
                        <VisuallyHidden>Ações</VisuallyHidden>
                      </Table.Th>
                    </Table.Tr>
                  </Table.Thead>
                  <Table.Tbody>{results.map(row)}</Table.Tbody>
                </Table>
              </Box>
              <Pager page={page} total={Math.ceil(count / PAGE_SIZE)} onChange={setPage} />
            </>
          )
        }
      </Loaded>
    </Stack>
  )
}
