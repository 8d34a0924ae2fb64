import { Button, Group, Paper, Text } from '@mantine/core'
import { IconTestPipe } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { Mutex } from 'async-mutex'
import { lazy, Suspense, useState } from 'react'
import { useNavigate } from 'react-router-dom'
import { MAX_SELECTION } from '../../../electron/domain/records/filter.ts'
import { call } from '../../ui/call.ts'
import { counted, formatCount } from '../../ui/format.ts'
import { notifyError, notifyWarning } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { useScan } from '../../ui/use-scan.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { Pager } from '../records/pager.tsx'
import { StorageTabs } from '../tubes/storage-tabs.tsx'
import { SelectionBar } from './selection-bar.tsx'
import { TubeFilters } from './tube-filters.tsx'
import { TubeOutputs } from './tube-outputs.tsx'
import { TubeTable } from './tube-table.tsx'
import { useTubeFilter } from './use-tube-filter.ts'

const DetailsDialog = lazy(() => import('../records/details-dialog.tsx'))

const TOO_MANY = `Selecione até ${formatCount(MAX_SELECTION)} tubos por vez.`

export default function TubeListPage() {
  const state = useTubeFilter()
  const { filter, records } = state
  const rows = useCall('tubes.page', { ...filter, page: records.page }, { placeholderData: keepPreviousData })
  // The count is a call of its own, so the rows never wait for it.
  const total = useCall('tubes.count', filter, { enabled: !rows.isLoading }).data?.count
  // The selection lasts through pages and filters, so a batch can be gathered bit by bit.
  const [selected, setSelected] = useState<ReadonlySet<number>>(new Set())
  useUnsaved(selected.size > 0)
  const [recordId, setRecordId] = useState<number | null>(null)
  const navigate = useNavigate()
  const isFiltered = Object.keys(filter).length > 0

  function select(ids: number[], adding: boolean): void {
    if (adding && new Set([...selected, ...ids]).size > MAX_SELECTION) return notifyWarning(TOO_MANY)
    setSelected(
      (earlier) => new Set(adding ? [...earlier, ...ids] : [...earlier].filter((id) => !ids.includes(id))),
    )
  }
  const selectAll = useAction('tubes.count', {
    onSuccess: ({ count, ids }) => (count > MAX_SELECTION ? notifyWarning(TOO_MANY) : select(ids, true)),
    onError: (error) => notifyError(error),
  })
  const [scans] = useState(() => new Mutex())
  useScan((code) => {
    scans
      .runExclusive(() => call('tubes.find', { code }))
      .then(
        ([tube, another]) => {
          if (another) notifyWarning(`"${code}" vale para mais de um tubo. Leia a etiqueta da alíquota.`)
          else if (!tube?.id) notifyWarning(`Nenhuma alíquota tem o código "${code}".`)
          else if (tube.in_bin) notifyWarning(`O registro de "${code}" está na lixeira.`)
          else select([tube.id], true)
        },
        (error: unknown) => notifyError(error),
      )
  })

  return (
    <Page title="Armazenamento" actions={<StorageTabs current="tubos" />}>
      <TubeFilters state={state} busy={rows.isFetching} />
      <Group gap="xs">
        <Text size="sm" fw={600}>
          {total === undefined ? 'Contando…' : counted(total, 'tubo')}
        </Text>
        {!!total && total <= MAX_SELECTION && (
          <Button
            variant="subtle"
            size="compact-xs"
            loading={selectAll.isPending}
            onClick={() => selectAll.mutate({ ...filter, ids_up_to: MAX_SELECTION })}
          >
            Selecionar todos
          </Button>
        )}
        {isFiltered && (
          <Button variant="subtle" size="compact-xs" onClick={state.clear}>
            Limpar filtros
          </Button>
        )}
        <Group gap="xs" flex={1} justify="flex-end">
          <TubeOutputs chosen={filter} suffix="a lista" disabled={total === 0} />
        </Group>
      </Group>
      <Loaded query={rows} height={300}>
        {({ results, has_next }) => (
          <>
            <Paper withBorder style={{ overflowX: 'auto' }}>
              {results.length > 0 ? (
                <TubeTable
                  tubes={results}
                  selected={selected}
                  onSelect={select}
                  onOpen={(tube) => setRecordId(tube.record_id)}
                />
              ) : (
                <EmptyState
                  icon={IconTestPipe}
                  title="Nenhum tubo encontrado"
                  description={
                    isFiltered ? 'Mude ou limpe os filtros.' : 'Cada alíquota cadastrada aparece aqui.'
                  }
                />
              )}
            </Paper>
            {selected.size > 0 && (
              <SelectionBar
                ids={[...selected]}
                elsewhere={selected.size - results.filter(({ id }) => selected.has(id)).length}
                onChange={(ids) => setSelected(new Set(ids))}
              />
            )}
            {(results.length > 0 || records.page > 1) && (
              <Pager
                page={records.page}
                shown={results.length}
                total={total}
                hasNext={has_next}
                noun="tubo"
                onChange={(page) => records.change({ page })}
              />
            )}
          </>
        )}
      </Loaded>
      <Suspense>
        {recordId !== null && (
          <DetailsDialog
            subject={{ kind: 'sample', id: recordId }}
            listed={undefined}
            actions={{ edit: ({ id }) => void navigate(`/registros?edit=${id}`) }}
            onClose={() => setRecordId(null)}
          />
        )}
      </Suspense>
    </Page>
  )
}
