import { Box, Button, Stack, Table, Title } from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import { ENTITIES, ENTITY_NAMES } from '../../../../electron/domain/catalogue/entities.ts'
import type { ImportEntry, UndoResult } from '../../../../electron/domain/imports/jobs.ts'
import { formatCount } from '../../../../electron/domain/counts.ts'
import { formatInstant } from '../../../ui/format.ts'
import { PageHeader } from '../../../ui/page.tsx'
import { Loaded } from '../../../ui/states.tsx'
import { useCall } from '../../../ui/use-call.ts'
import classes from '../imports.module.css'
import { Pager } from '../../../ui/pager.tsx'

const PAGE_SIZE = 50

export function UndoReport({
  entry,
  undo,
  onBack,
}: {
  entry: ImportEntry
  undo: UndoResult
  onBack: () => void
}) {
  const [page, setPage] = useState(1)
  const keptAny = Object.values(undo.kept).some(Boolean)
  const kept = useCall(
    'imports.kept',
    { id: entry.id, page, page_size: PAGE_SIZE },
    { enabled: keptAny, placeholderData: keepPreviousData, gcTime: 0 },
  )
  const counts = ENTITY_NAMES.flatMap((entity) => {
    const values = [undo.removed[entity], undo.restored[entity], undo.kept[entity]]
    return values.some(Boolean) ? [[ENTITIES[entity].sheet, ...values.map(formatCount)]] : []
  })

  return (
    <Stack gap="sm">
      <PageHeader
        order={3}
        title={`Importação ${entry.undo ? 'desfeita' : 'refeita'}: ${entry.file_name}`}
        description={`Por ${undo.by}, em ${formatInstant(undo.at)}.`}
        actions={
          <Button size="xs" variant="default" autoFocus onClick={onBack}>
            Voltar ao histórico
          </Button>
        }
      />
      <Table maw={520} data={{ head: ['Registros', 'Removidos', 'Restaurados', 'Mantidos'], body: counts }} />
      {keptAny && (
        <>
          <Title order={4}>O que foi mantido, e por quê</Title>
          <Loaded query={kept} height={80}>
            {({ results, count }) => (
              <>
                <Box
                  role="region"
                  aria-label="Registros mantidos"
                  tabIndex={0}
                  className={classes.pane}
                  mah={280}
                >
                  <Table
                    stickyHeader
                    data={{
                      head: ['Tipo', 'Registro', 'Motivo'],
                      body: results.map(({ entity, record, reason }) => [
                        ENTITIES[entity].label,
                        record,
                        reason,
                      ]),
                    }}
                  />
                </Box>
                <Pager page={page} total={Math.ceil(count / PAGE_SIZE)} onChange={setPage} />
              </>
            )}
          </Loaded>
        </>
      )}
    </Stack>
  )
}
