import { Button, Checkbox, Group, Select, SimpleGrid, Stack } from '@mantine/core'
import { IconAdjustmentsHorizontal, IconTable } from '@tabler/icons-react'
import { keepPreviousData } from '@tanstack/react-query'
import { lazy, Suspense, useState } from 'react'
import { describeFilter } from '../../../electron/domain/records/describe-filter.ts'
import { activeFilters, LINKED_FILTERS, recordFilterSchema } from '../../../electron/domain/records/filter.ts'
import { pathogenChoices } from '../../../electron/domain/records/schemas.ts'
import { STATUS_CODES, STATUSES } from '../../../electron/domain/records/status.ts'
import {
  describeCombined,
  describeCounted,
  describeMarks,
  METHODS,
} from '../../../electron/domain/statistics/captions.ts'
import { DIMENSION_LABELS } from '../../../electron/domain/statistics/names.ts'
import {
  DIMENSIONS,
  dimensionsIn,
  type PrevalenceQuery,
  type PrevalenceTable,
} from '../../../electron/domain/statistics/prevalence.ts'
import { linkWith } from '../../ui/filter-link.ts'
import { FilterPill } from '../../ui/filter-pill.tsx'
import { Page } from '../../ui/page.tsx'
import { EmptyState, ErrorState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { SearchBox } from '../records/filter-bar.tsx'
import { OptionSelect } from '../records/option-select.tsx'
import { useListState } from '../records/use-list-state.ts'
import { PanelTabs, UnitControl } from './controls.tsx'
import { FigurePanel, TABLE } from './figure-panel.tsx'
import { intervalView, mapView, type Proportions, seriesView, tableOf, type View } from './figures.tsx'
import { ResultsTable, Total } from './results-table.tsx'
import { PANEL_FILTERS, useQueryState } from './use-query-state.ts'
import { useShown } from './use-shown.ts'

const AdvancedFilters = lazy(() => import('../records/advanced-filters.tsx'))

const NAMES = [...recordFilterSchema.keyof().options, 'by', 'unit'] as const
const CHOICES = DIMENSIONS.map((value) => ({ value, label: DIMENSION_LABELS[value].pt }))
const IN_THE_BAR: readonly string[] = ['search', 'pathogen', 'taxon', 'filtro_responsavel', 'status']
/** As many as fit a printed page. */
const CHARTED_ROWS = 35

function viewsOf(table: Proportions): [View, ...View[]] {
  const only = table.by.length === 1 ? table.by[0] : undefined
  const chart =
    ((only === 'year' || only === 'month') && seriesView(table, only)) || intervalView(table, CHARTED_ROWS)
  return only === 'uf' ? [chart, mapView(table, 'proportion'), mapView(table, 'effort')] : [chart]
}

function TablePanel({
  found: { results: rows, counted, total },
  query,
}: {
  found: PrevalenceTable
  query: PrevalenceQuery
}) {
  const table = { by: dimensionsIn(query.by), rows, counted, query, vocabularies: useVocabularies() }
  const title = describeCounted(counted, 'pt')
  const remarks = [
    'Proporção de positivos, com o intervalo de confiança de 95% de Wilson.',
    METHODS[counted.unit].pt,
    ...describeCombined(rows, counted, 'pt', 30),
  ]
  return (
    <FigurePanel
      title={title}
      first={TABLE}
      views={viewsOf(table)}
      table={tableOf(table)}
      remarks={remarks}
      marks={describeMarks(total ? [...rows, total] : rows, 'pt')}
    >
      {total && <Total table={table} total={total} />}
      <ResultsTable key={query.by} table={table} title={title} />
    </FigurePanel>
  )
}

export default function PrevalencePage() {
  const { query: given, change } = useQueryState(NAMES)
  const list = useListState()
  const vocabularies = useVocabularies()
  const [expanded, setExpanded] = useState(false)
  const { data: options } = useCall('records.filterOptions', undefined)
  const query = { ...given, by: given.by ?? 'pathogen' }
  const result = useCall('records.prevalence', query, { placeholderData: keepPreviousData })
  const shown = useShown(query, result.isPlaceholderData)
  const [down, across] = dimensionsIn(query.by)
  const setBy = (...by: (string | null | undefined)[]) =>
    change({ by: [...new Set(by)].filter(Boolean).join(',') })
  const chips = activeFilters(list.filter).filter(
    (name) =>
      !IN_THE_BAR.includes(name) &&
      (!expanded || LINKED_FILTERS.includes(name)) &&
      (name !== 'detection' || query.detection !== 'all'),
  )
  const adding = (name: 'detection' | 'captive', label: string) => (
    <Checkbox
      size="xs"
      label={label}
      checked={query[name] === 'all'}
      onChange={({ currentTarget }) => change({ [name]: currentTarget.checked ? 'all' : null })}
    />
  )
  const inPanel = Object.entries(given).filter(([name]) => PANEL_FILTERS.some((it) => it === name))

  const actions = (
    <>
      <PanelTabs open="table" other={linkWith('/painel', Object.fromEntries(inPanel))} />
      <UnitControl unit={query.unit} onChange={(unit) => change({ unit })} />
    </>
  )
  return (
    <Page title="Prevalência" actions={actions}>
      <SimpleGrid cols={{ base: 3, md: 6 }} spacing="xs">
        <Select
          size="xs"
          label="Linhas"
          allowDeselect={false}
          maxDropdownHeight={420}
          data={CHOICES}
          value={down}
          onChange={(chosen) => setBy(chosen, chosen === across ? down : across)}
        />
        <OptionSelect
          label="Colunas"
          placeholder="Nenhuma"
          options={CHOICES.filter(({ value }) => value !== down)}
          value={across}
          onChange={(chosen) => setBy(down, chosen)}
        />
        <OptionSelect
          label="Patógeno"
          options={options && pathogenChoices(options)}
          value={query.pathogen}
          onChange={(pathogen) => change({ pathogen })}
        />
        <OptionSelect
          label="Táxon superior"
          options={options?.taxons}
          value={query.taxon}
          onChange={(taxon) => change({ taxon })}
        />
        <OptionSelect
          label="Amostras"
          placeholder="Todas"
          options={[{ value: 'minhas', label: 'Minhas amostras' }]}
          value={query.filtro_responsavel === 'minhas' ? 'minhas' : undefined}
          onChange={(filtro_responsavel) => change({ filtro_responsavel })}
        />
        <OptionSelect
          label="Status"
          options={STATUS_CODES.map((value) => ({ value, label: STATUSES[value].label }))}
          value={query.status}
          onChange={(status) => change({ status })}
        />
      </SimpleGrid>
      <Group gap="sm" role="search">
        <SearchBox
          value={query.search ?? ''}
          busy={result.isFetching}
          onSearch={(search) => change({ search })}
        />
        <Button
          px="sm"
          variant={expanded ? 'light' : 'default'}
          aria-expanded={expanded}
          leftSection={<IconAdjustmentsHorizontal size={16} />}
          onClick={() => setExpanded(!expanded)}
        >
          Filtros avançados
        </Button>
        {adding('detection', 'Somar sorologia e detecção direta')}
        {adding('captive', 'Somar cativeiro e vida livre')}
      </Group>
      <Suspense>{expanded && <AdvancedFilters state={list} />}</Suspense>
      {chips.length > 0 && (
        <Group gap={6} role="group" aria-label="Filtros em uso">
          {chips.map((name) => (
            <FilterPill
              key={name}
              label={describeFilter(list.filter, name, vocabularies)}
              onRemove={() => change({ [name]: null })}
            />
          ))}
        </Group>
      )}
      {result.isError ? (
        <ErrorState error={result.error} onRetry={result.refetch} />
      ) : (
        <Loaded query={result} height={300}>
          {(data) => {
            const tables = [data, ...data.apart].filter(({ results }) => results.length > 0)
            return tables.length === 0 ? (
              <EmptyState
                icon={IconTable}
                title="Nenhum teste encontrado"
                description="Ajuste os filtros, ou registre diagnósticos para ver a prevalência."
              />
            ) : (
              <Stack gap="sm">
                {tables.map((found) => (
                  <TablePanel key={describeCounted(found.counted, 'pt')} found={found} query={shown} />
                ))}
              </Stack>
            )
          }}
        </Loaded>
      )}
    </Page>
  )
}
