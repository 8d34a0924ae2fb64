import { Badge, Box, Button, Group, Paper, Stack, Text } from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import type { Activity } from '../../../electron/domain/changes/activity.ts'
import type { UndoReply } from '../../../electron/domain/changes/schemas.ts'
import { confirm } from '../../ui/confirm.tsx'
import { ChangesTable } from '../../ui/corrections/changes-table.tsx'
import { CORRECTED } from '../../ui/corrections/outdated.ts'
import { formatInstant } from '../../ui/format.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { Pager } from '../../ui/pager.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { KeptDialog } from './kept-dialog.tsx'

const PAGE_SIZE = 20

interface EntryProps {
  entry: Activity
  /** The id of the change set that is being undone. */
  undoing?: string
  onUndo(): void
}

function Entry({ entry, undoing, onUndo }: EntryProps) {
  const { id, summary, at, user, workstation, reason, rows, has_more_rows, undone_at, refusal } = entry
  return (
    <Paper component="li" withBorder px="sm" py={8}>
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <Box miw={0} style={{ overflowWrap: 'anywhere' }}>
          <Text size="sm" fw={600}>
            {summary}
          </Text>
          <Text size="xs" c="dimmed">
            {[formatInstant(at), user, workstation].filter(Boolean).join(' · ')}
          </Text>
          {reason && <Text size="sm">Motivo: {reason}</Text>}
        </Box>
        {undone_at ? (
          <Badge color="gray" flex="none">
            Desfeito em {formatInstant(undone_at)}
          </Badge>
        ) : refusal ? (
          <Text size="xs" c="dimmed" w={240} flex="none" ta="right">
            {refusal}
          </Text>
        ) : (
          <Button
            size="xs"
            variant="default"
            flex="none"
            loading={undoing === id}
            disabled={!!undoing}
            onClick={onUndo}
          >
            Desfazer
          </Button>
        )}
      </Group>
      {rows.length > 0 && (
        <details>
          <Text component="summary" size="xs" mt={4} style={{ cursor: 'pointer' }}>
            {has_more_rows ? `Ver os ${rows.length} primeiros registros` : 'Ver o que mudou'}
          </Text>
          <ChangesTable rows={rows} />
        </details>
      )}
    </Paper>
  )
}

export default function ActivityPage() {
  const [page, setPage] = useState(1)
  const [partial, setPartial] = useState<UndoReply | null>(null)
  const entries = useCall(
    'changes.list',
    { page, page_size: PAGE_SIZE },
    { placeholderData: keepPreviousData, gcTime: 0 },
  )
  const undo = useAction('changes.undo', {
    invalidates: CORRECTED,
    onSuccess: (reply) =>
      reply.kept_count === 0 && reply.id ? notifySuccess('Alteração desfeita.') : setPartial(reply),
    onError: (error) => notifyError(error, 'Erro ao desfazer'),
  })

  async function ask({ id, summary, user, at }: Activity) {
    const message = `${summary} (${user}, ${formatInstant(at)}). O que foi alterado ou usado depois fica como está, e será listado.`
    if (await confirm({ title: 'Desfazer esta alteração?', message, confirmLabel: 'Desfazer', danger: true }))
      undo.mutate({ id })
  }

  return (
    <Page
      title="Atividade"
      description="O que você e os seus grupos cadastraram, corrigiram e importaram."
      width={1000}
    >
      <Loaded query={entries}>
        {({ results, count }) =>
          count === 0 ? (
            <Paper withBorder>
              <EmptyState
                title="Nenhuma atividade ainda"
                description="Cada gravação aparece aqui, e pode ser desfeita."
              />
            </Paper>
          ) : (
            <>
              <Stack component="ol" aria-label="Atividade" gap={6} m={0} p={0} style={{ listStyle: 'none' }}>
                {results.map((entry) => (
                  <Entry
                    key={entry.id}
                    entry={entry}
                    undoing={undo.isPending ? undo.variables.id : undefined}
                    onUndo={() => void ask(entry)}
                  />
                ))}
              </Stack>
              <Pager total={Math.ceil(count / PAGE_SIZE)} page={page} onChange={setPage} />
            </>
          )
        }
      </Loaded>
      {partial && <KeptDialog reply={partial} onClose={() => setPartial(null)} />}
    </Page>
  )
}
