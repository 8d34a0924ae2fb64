import { Badge, Button, CloseButton, Group, Loader, SegmentedControl, Select, TextInput } from '@mantine/core'
import { useDebouncedCallback, useHotkeys } from '@mantine/hooks'
import { IconAdjustmentsHorizontal, IconSearch } from '@tabler/icons-react'
import { lazy, memo, Suspense, useRef, useState } from 'react'
import { Link } from 'react-router-dom'
import { activeFilters, LINKED_FILTERS, MAX_FILTER_TEXT } from '../../../electron/domain/records/filter.ts'
import type { Summary } from '../../../electron/domain/records/schemas.ts'
import { STATUS_CODES, STATUSES } from '../../../electron/domain/records/status.ts'
import { useCapability } from '../../ui/app-state.ts'
import { CorrectMenu } from '../../ui/corrections/correct-menu.tsx'
import { linkWith, PREVALENCE_PAGE } from '../../ui/filter-link.ts'
import { FilterPill } from '../../ui/filter-pill.tsx'
import { formatCount } from '../../ui/format.ts'
import { PlaceMatches } from '../tubes/place-matches.tsx'
import { PrintMenu } from '../tubes/print-menu.tsx'
import { useVocabularies } from '../../ui/use-vocabularies.ts'
import { describeFilter } from '../../../electron/domain/records/describe-filter.ts'
import classes from './records.module.css'
import { SavedFilters } from './saved-filters.tsx'
import { SortSelect } from './sort-select.tsx'
import { type ListState, useNarrow, type View } from './use-list-state.ts'
import { focusFirstRow } from './use-row.ts'

const AdvancedFilters = lazy(() => import('./advanced-filters.tsx'))

const SEARCH_DELAY_MS = 250
const ALL = 'todos'
/** Mantine would draw and place a closed list too, which a launch waits for. */
const DRAWN_WHEN_OPEN = { keepMounted: false }
const IN_THE_BAR: readonly string[] = ['search', 'filtro_responsavel']
/** The advanced filters that have a field in the tab of hosts with no sample. */
const OF_HOSTS: readonly string[] = [
  'scientific_name',
  'event_date_after',
  'event_date_before',
  'project',
  'uf',
  'municipality',
  'taxon',
  'sex',
  'life_stage',
  'permit',
  'captive',
]

const VIEWS: { value: View; label: string }[] = [
  { value: 'tabela', label: 'Tabela' },
  { value: 'cards', label: 'Cards' },
  { value: 'mapa', label: 'Mapa' },
]

export function SearchBox({
  label = 'Buscar registros',
  placeholder = 'Buscar por espécie, código, material...',
  value,
  busy,
  onSearch,
}: {
  label?: string
  placeholder?: string
  value: string
  busy: boolean
  onSearch: (text: string) => void
}) {
  const input = useRef<HTMLInputElement>(null)
  const [typed, setTyped] = useState(value)
  const [sent, setSent] = useState(value)
  const [seen, setSeen] = useState(value)
  if (value !== seen) {
    setSeen(value)
    // A link or 'Limpar filtros' replaces the text; the echo of what was typed must not.
    if (value !== sent) {
      setTyped(value)
      setSent(value)
    }
  }
  const search = useDebouncedCallback((text: string) => {
    setSent(text.trim())
    onSearch(text.trim())
  }, SEARCH_DELAY_MS)
  function type(text: string): void {
    setTyped(text)
    search(text)
  }
  useHotkeys([['mod+F', () => input.current?.select()]], [])

  return (
    <TextInput
      ref={input}
      flex="1 1 200px"
      role="searchbox"
      aria-label={label}
      placeholder={placeholder}
      maxLength={MAX_FILTER_TEXT}
      leftSection={busy ? <Loader size={14} /> : <IconSearch size={16} />}
      rightSection={typed && <CloseButton size="sm" aria-label="Limpar busca" onClick={() => type('')} />}
      value={typed}
      onChange={(event) => type(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key === 'Enter') search.flush()
        if (event.key !== 'ArrowDown') return
        event.preventDefault()
        focusFirstRow()
      }}
    />
  )
}

interface FilterBarProps {
  state: ListState
  summary: Summary | undefined
  busy: boolean
}

export const FilterBar = memo(function FilterBar({ state, summary, busy }: FilterBarProps) {
  const { filter, change } = state
  const vocabularies = useVocabularies()
  const [expanded, setExpanded] = useState(false)
  const records = state.aba === 'registros'
  const narrow = useNarrow()
  const hasPrevalence = useCapability('prevalence')
  const hasHeadings = !narrow && (!records || state.vista === 'tabela')
  const advanced = activeFilters(filter).filter((name) =>
    name === 'status' ? !records : !IN_THE_BAR.includes(name),
  )
  const counted = (whose: 'minhas' | 'todas') =>
    records && summary && !summary.atLeast?.includes(whose) ? ` (${formatCount(summary[whose])})` : ''
  const hasField = (name: string) => (records ? !LINKED_FILTERS.includes(name) : OF_HOSTS.includes(name))
  // A filter that the open panel has no field for keeps its chip.
  const chips = expanded ? advanced.filter((name) => !hasField(name)) : advanced

  return (
    <>
      <Group gap={8} role="search">
        <SearchBox value={filter.search ?? ''} busy={busy} onSearch={(search) => change({ search })} />
        <Select<'minhas' | 'todas'>
          w={305}
          aria-label="Responsável pelas amostras"
          allowDeselect={false}
          comboboxProps={DRAWN_WHEN_OPEN}
          data={[
            { value: 'minhas', label: `Minhas amostras${counted('minhas')}` },
            { value: 'todas', label: `Todas as amostras do BIONABIO${counted('todas')}` },
          ]}
          value={filter.filtro_responsavel ?? 'todas'}
          onChange={(whose) => change({ filtro_responsavel: whose ?? undefined })}
        />
        {records && (
          <Select
            w={205}
            aria-label="Status"
            allowDeselect={false}
            comboboxProps={DRAWN_WHEN_OPEN}
            data={[
              { value: ALL, label: 'Todos os status' },
              ...STATUS_CODES.map((value) => ({ value, label: STATUSES[value].label })),
            ]}
            value={filter.status ?? ALL}
            onChange={(chosen) => change({ status: STATUS_CODES.find((code) => code === chosen) })}
          />
        )}
        {narrow && <div className={classes.lineBreak} />}
        <Button
          px="sm"
          variant={expanded ? 'light' : 'default'}
          aria-expanded={expanded}
          leftSection={<IconAdjustmentsHorizontal size={16} />}
          rightSection={
            advanced.length > 0 && (
              <Badge variant="filled" circle>
                {advanced.length}
              </Badge>
            )
          }
          onClick={() => setExpanded(!expanded)}
        >
          Filtros avançados
        </Button>
        <SavedFilters filter={filter} />
        {narrow && <CorrectMenu px="sm" filter={filter} unsampled={!records} />}
        {records && <PrintMenu iconOnly label="Imprimir" filter={filter} />}
        {records && (
          <SegmentedControl<View>
            aria-label="Modo de exibição"
            data={VIEWS}
            value={state.vista}
            onChange={(vista) => change({ vista })}
          />
        )}
        {!hasHeadings && !(records && state.vista === 'mapa') && (
          <SortSelect
            ordering={state.ordering}
            unsampled={!records}
            onChange={(ordering) => change({ ordering })}
          />
        )}
      </Group>
      {filter.search && <PlaceMatches search={filter.search} />}
      <Suspense>{expanded && <AdvancedFilters state={state} />}</Suspense>
      {chips.length > 0 && (
        <Group gap={6} role="group" aria-label="Filtros em uso">
          {chips.map((name) => (
            <FilterPill
              key={name}
              label={describeFilter(filter, name, vocabularies)}
              onRemove={() => change({ [name]: undefined })}
            />
          ))}
          {!expanded && (
            <Button variant="subtle" size="compact-xs" onClick={state.clearFilters}>
              Limpar filtros
            </Button>
          )}
          {records && hasPrevalence && (
            <Button
              component={Link}
              to={linkWith(PREVALENCE_PAGE, filter)}
              variant="subtle"
              size="compact-xs"
            >
              Ver a prevalência
            </Button>
          )}
        </Group>
      )}
    </>
  )
})
