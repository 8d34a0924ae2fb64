import { Button } from '@mantine/core'
import { IconSearchOff } from '@tabler/icons-react'
import type { UseQueryResult } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { Link } from 'react-router-dom'
import { errorMessage } from '../../../electron/domain/app-error.ts'
import { activeFilters } from '../../../electron/domain/records/filter.ts'
import type { RecordPage } from '../../../electron/domain/records/schemas.ts'
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx'
import { Pager } from './pager.tsx'
import type { RecordActions } from './record-actions.tsx'
import { RecordCards } from './record-cards.tsx'
import { RecordTable } from './record-table.tsx'
import classes from './records.module.css'
import { type ListState, useNarrow } from './use-list-state.ts'
import type { Selection } from './use-selection.ts'

interface RecordListProps {
  state: ListState
  query: UseQueryResult<RecordPage>
  total: number | undefined
  /** Hosts with no sample that the same filter finds. */
  unsampledMatches: number
  actions: RecordActions
  selection: Selection | undefined
  onRetry: () => unknown
  onImport: () => void
  /** Shown between the rows and the pager. */
  children: ReactNode
}

function NothingFound({
  state,
  unsampledMatches,
  onImport,
}: Pick<RecordListProps, 'state' | 'unsampledMatches' | 'onImport'>) {
  const filtered = activeFilters(state.filter).length > 0
  const unsampled = state.aba === 'sem-amostra'
  const firstHint = unsampled
    ? 'Os hospedeiros cadastrados que não têm nenhuma amostra aparecem aqui.'
    : 'Crie o seu primeiro registro ou importe uma planilha.'
  return (
    <EmptyState
      icon={filtered ? IconSearchOff : undefined}
      title={unsampled ? 'Nenhum hospedeiro sem amostra' : 'Nenhum registro encontrado'}
      description={filtered ? 'Tente ajustar os filtros ou a busca.' : firstHint}
    >
      {!unsampled && unsampledMatches > 0 && (
        <Button variant="light" onClick={() => state.change({ aba: 'sem-amostra' })}>
          Ver hospedeiros sem amostra
        </Button>
      )}
      {filtered && (
        <Button variant="default" onClick={state.clearFilters}>
          Mostrar tudo
        </Button>
      )}
      <Button component={Link} to="/hospedeiro" variant={filtered ? 'default' : 'filled'}>
        Criar registro
      </Button>
      <Button variant="default" onClick={onImport}>
        Importar planilha
      </Button>
    </EmptyState>
  )
}

export function RecordList({
  state,
  query,
  total,
  actions,
  selection,
  onRetry,
  children,
  ...empty
}: RecordListProps) {
  const narrow = useNarrow()
  if (query.isError)
    return <ErrorState error={errorMessage(query.error, 'Erro ao carregar registros')} onRetry={onRetry} />
  if (!query.data) return <LoadingState />
  const { results, hasNext } = query.data
  if (results.length === 0 && state.page === 1 && !hasNext) {
    return (
      <>
        <NothingFound state={state} {...empty} />
        {children}
      </>
    )
  }

  const unsampled = state.aba === 'sem-amostra'
  const cards = state.vista === 'cards' && !unsampled
  const shared = { records: results, unsampled, actions, selection }
  return (
    <>
      <div
        className={query.isPlaceholderData ? classes.stale : undefined}
        aria-busy={query.isPlaceholderData}
        // Otherwise the page would scroll after a row that a colleague's save takes to the top.
        style={{ overflowAnchor: 'none' }}
      >
        {cards || narrow ? (
          <RecordCards {...shared} compact={!cards} />
        ) : (
          <RecordTable
            {...shared}
            ordering={state.ordering}
            onSort={(ordering) => state.change({ ordering })}
          />
        )}
      </div>
      {children}
      <Pager
        page={state.page}
        shown={results.length}
        total={total}
        hasNext={hasNext}
        noun={unsampled ? 'hospedeiro' : 'registro'}
        onChange={(page) => state.change({ page })}
      />
    </>
  )
}
