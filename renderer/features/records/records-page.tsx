import { IconMap } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { lazy, Suspense, useEffect, useEffectEvent, useState } from 'react'
import { Navigate, useLocation, useNavigate } from 'react-router-dom'
import { listRequestSchema, type ListedRecord } from '../../../electron/domain/records/schemas.ts'
import { useCapability, useOnCopy } from '../../ui/app-state.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, LoadingState } from '../../ui/states.tsx'
import { useCall, useInvalidate } from '../../ui/use-call.ts'
import { addSampleLink, AFTER_SAVING } from '../../ui/deposit-links.ts'
import { FilterBar } from './filter-bar.tsx'
import { leftList } from './left-list.ts'
import { ListPreferences } from './preferences.tsx'
import { PageActions } from './page-actions.tsx'
import { pageCount } from './pager.tsx'
import type { RecordActions } from './record-actions.tsx'
import { type Dialog, RecordDialogs } from './record-dialogs.tsx'
import { RecordList } from './record-list.tsx'
import { SelectionBar } from './selection-bar.tsx'
import { SummaryCards } from './summary-cards.tsx'
import { type ListState, queryWithout, useListState } from './use-list-state.ts'
import { useRemoval } from './use-removal.ts'
import { useSelection } from './use-selection.ts'

const BinList = lazy(() => import('./bin-list.tsx'))
const RecordMap = lazy(() => import('../map/record-map.tsx'))

/** The rows and the counts are separate calls, so the rows never wait. */
function useRecords({ filter, page, ordering, aba, vista, change }: ListState) {
  const unsampled = aba === 'sem-amostra'
  const rows = useCall(
    'records.list',
    { filter, page, ordering, unsampled },
    {
      enabled: unsampled || (aba === 'registros' && vista !== 'mapa'),
      // Rows stay while the next ones load, but never a host's under the actions of a record.
      placeholderData: (previous, query) =>
        listRequestSchema.safeParse(query?.queryKey[1]).data?.unsampled === unsampled ? previous : undefined,
    },
  )
  const summary = useCall('records.summary', filter, {
    placeholderData: keepPreviousData,
    enabled: !rows.isLoading,
  })
  const unknown = summary.isPlaceholderData || summary.data?.atLeast?.includes('total')
  const total = unknown ? undefined : summary.data?.[unsampled ? 'sem_amostra' : 'total']
  const lastPage = aba === 'lixeira' || total === undefined || summary.isFetching ? page : pageCount(total)
  const beyond = page > lastPage && !rows.isFetching && rows.data?.results.length === 0 && !rows.data.hasNext
  const turnBack = useEffectEvent(() => change({ page: lastPage }))
  useEffect(() => {
    if (beyond) turnBack()
  }, [beyond])
  return { rows, summary, total }
}

function Records() {
  const state = useListState()
  const { filter, change } = state
  const extras = useCapability('records')
  const hasMap = useCapability('map')
  const navigate = useNavigate()
  const invalidate = useInvalidate()
  const { rows, summary, total } = useRecords(state)
  const [dialog, setDialog] = useState<Dialog | null>(null)
  const selections = { sample: useSelection('sample'), host: useSelection('host') }
  const kind = state.aba === 'sem-amostra' ? 'host' : 'sample'
  const selection = selections[kind]
  const remove = useRemoval(kind, (record) => selection.set([record], false))

  const onCopy = useOnCopy()
  const ships = useCapability('shipments')
  const common = {
    remove: (record: ListedRecord) => void remove(record),
    addSample: extras
      ? ({ id, host_id }: ListedRecord) => void navigate(addSampleLink(host_id ?? id))
      : undefined,
  }
  const actionsFor: Record<typeof kind, RecordActions> = {
    sample: {
      ...common,
      view: ({ id }) => change({ registro: id }),
      edit: ({ id }) => change({ edit: id, registro: undefined }),
      requestInfo: onCopy ? undefined : (record) => setDialog({ name: 'request', record }),
      requestSample: ships ? (record) => setDialog({ name: 'request-sample', record }) : undefined,
    },
    host: {
      ...common,
      view: (record) => setDialog({ name: 'host', record }),
      edit: (record) => setDialog({ name: 'edit-host', record }),
    },
  }

  function content() {
    if (state.aba === 'lixeira') return <BinList page={state.page} onPage={(page) => change({ page })} />
    if (state.aba === 'registros' && state.vista === 'mapa') {
      if (!hasMap) return <EmptyState icon={IconMap} title="Funcionalidade em desenvolvimento" />
      return (
        <RecordMap
          filter={filter}
          onChoose={({ bbox, count, unsampled }) =>
            change(
              { bbox, vista: 'tabela', aba: count === unsampled ? 'sem-amostra' : 'registros' },
              { push: true },
            )
          }
        />
      )
    }
    return (
      <RecordList
        state={state}
        query={rows}
        total={total}
        unsampledMatches={summary.data?.sem_amostra ?? 0}
        actions={actionsFor[kind]}
        selection={extras ? selection : undefined}
        onRetry={() => invalidate('records.')}
        onImport={() => setDialog({ name: 'import' })}
      >
        <SelectionBar
          listed={rows.data?.results ?? []}
          selection={selection}
          unsampled={kind === 'host'}
          open={setDialog}
        />
      </RecordList>
    )
  }

  return (
    <Page
      title="Meus Registros"
      actions={<PageActions state={state} unsampled={summary.data?.sem_amostra} open={setDialog} />}
    >
      {state.aba === 'registros' && <SummaryCards summary={summary.data} failed={summary.isError} />}
      {state.aba !== 'lixeira' && (
        <FilterBar state={state} summary={summary.data} busy={rows.isFetching || summary.isFetching} />
      )}
      <Suspense fallback={<LoadingState />}>{content()}</Suspense>
      <RecordDialogs
        state={state}
        dialog={dialog}
        listed={kind === 'sample' ? (rows.data?.results ?? []) : []}
        actionsFor={actionsFor}
        onSelectionUsed={selection.clear}
        onClose={() => setDialog(null)}
      />
    </Page>
  )
}

/** Coming back from another page brings back the filters. After a save it does not: they could hide what was just saved. */
export default function RecordsPage() {
  const location = useLocation()
  const [returnTo, setReturnTo] = useState(
    location.search || location.state === AFTER_SAVING ? '' : leftList.query,
  )
  if (returnTo && location.search) setReturnTo('')
  useEffect(() => {
    const params = new URLSearchParams(location.search)
    if (!returnTo)
      leftList.query =
        params.get('aba') === 'lixeira' ? queryWithout(params, 'aba', 'page') : queryWithout(params)
  }, [location.search, returnTo])

  if (returnTo) return <Navigate to={{ search: returnTo }} replace />
  return (
    <ListPreferences>
      <Records />
    </ListPreferences>
  )
}
